% [G, Y] = planerot (X)
%
% The rotation G for which Y = G * X ends in 0, where X is a column of two elements.
% >> planerot ([3; 4])(1)
% ans = 0.6000
function [G, y] = planerot (x)
  if (nargin < 1)
    print_usage ();
  elseif (! (isvector (x) && numel (x) == 2))
    error ("planerot: X must be a 2 element vector");
  end
  G = givens (x(1), x(2));
  y = G * x(:);
end
