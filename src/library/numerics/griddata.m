% ZI = griddata (X, Y, Z, XI, YI)
% [XI, YI, ZI] = griddata (X, Y, Z, XI, YI, METHOD)
%
% Interpolate scattered data. A row XI and a column YI span a grid. METHOD is "linear", which is
% NaN outside the points' hull, "nearest", or "v4" for a smooth biharmonic spline.
% >> griddata ([0 2 0], [0 0 2], [0 2 4], 0.5, 0.5)
% ans = 1.5000
function [xi, yi, zi] = griddata (x, y, z, xi, yi, method = "linear")
  if (nargin < 5)
    print_usage ();
  elseif (isvector (x) && isvector (y) && isequal (size (z), [numel(y), numel(x)]))
    [x, y] = meshgrid (x, y);
  end
  if (numel (x) != numel (z) || numel (y) != numel (z))
    error ("griddata: X, Y, and Z must be vectors of the same length");
  elseif (isvector (xi) && isvector (yi) && ! size_equal (xi, yi))
    [xi, yi] = meshgrid (xi, yi);
  elseif (! size_equal (xi, yi))
    error ("griddata: XI and YI must be vectors or matrices of same size");
  end
  [x, y, z] = deal (x(:), y(:), z(:));
  zi = NaN (size (xi));
  switch (lower (method))
    case "linear"
      triangles = delaunay (x, y);
      [found, weights] = tsearchn ([x, y], triangles, [xi(:), yi(:)]);
      is_inside = ! isnan (found);
      corners = triangles(found(is_inside), :);
      zi(is_inside) = sum (reshape (z(corners), [], 3) .* weights(is_inside, :), 2);
    case "nearest"
      is_finite = isfinite (xi) & isfinite (yi);
      zi(is_finite) = z(dsearchn ([x, y], [xi(is_finite)(:), yi(is_finite)(:)]));
    case "v4"
      zi(:) = green (xi(:), yi(:), x, y) * (green (x, y, x, y) \ z);
    otherwise
      error ('griddata: unknown interpolation METHOD: "%s"', method);
  end
  if (nargout < 2)
    xi = zi;
  end
end

% The Green's function of the biharmonic operator, between two sets of points.
function g = green (xi, yi, x, y)
  d = hypot (xi - x', yi - y');
  g = d .^ 2 .* (log (d + (d == 0)) - 1);
end
