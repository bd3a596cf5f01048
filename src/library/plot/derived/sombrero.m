% Z = sombrero (N)
% [X, Y, Z] = sombrero (N)
%
% The surface sin (r) / r on N (41) by N points from -8 to 8. With no result, draw it.
% >> sombrero (3)(2, 2)
% ans = 1
function [x, y, z] = sombrero (n = 41)
  if (! (isscalar (n) && n > 1))
    error ("sombrero: number of grid lines N must be greater than 1");
  end
  [across, along] = meshgrid (linspace (-8, 8, n));
  radius = sqrt (across .^ 2 + along .^ 2) + eps;
  height = sin (radius) ./ radius;
  if (nargout == 0)
    surf (across, along, height);
  elseif (nargout == 1)
    x = height;
  else
    [x, y, z] = deal (across, along, height);
  end
end
