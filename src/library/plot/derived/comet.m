% comet (Y)
% comet (X, Y, P)
%
% Draw a path with a mark at its head, as the last frame of the animation shows it.
% >> comet (1:5); numel (get (gca, "children"))
% ans = 2
function comet (x, y, ~)
  if (nargin < 1)
    print_usage ();
  elseif (nargin < 2)
    [x, y] = deal (1:numel (x), x);
  end
  plot (x, y, x(end), y(end), "o");
end
