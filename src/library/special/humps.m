% Y = humps (X)
% [X, Y] = humps (X)
%
% A function with peaks near 0.3 and 0.9, for trying out solvers. X is 0:0.05:1 by default.
% >> humps (0)
% ans = 5.1765
function [x, y] = humps (x = 0:0.05:1)
  y = 1 ./ ((x - 0.3) .^ 2 + 0.01) + 1 ./ ((x - 0.9) .^ 2 + 0.04) - 6;
  if (nargout < 2)
    x = y;
  end
end
