% comet3 (Z)
% comet3 (X, Y, Z, P)
%
% Draw a path in space with a mark at its head, as the last frame of the animation shows it.
% >> comet3 (1:5); numel (get (gca, "children"))
% ans = 2
function comet3 (x, y, z, ~)
  if (nargin == 1)
    [x, y, z] = deal (1:numel (x), 1:numel (x), x);
  elseif (nargin < 3)
    print_usage ();
  end
  plot3 (x, y, z, x(end), y(end), z(end), "o");
end
