% G = givens (X, Y)
% [C, S] = givens (X, Y)
%
% The rotation G = [C, S; -S', C] for which G * [X; Y] ends in 0.
% >> givens (3, 4)(1, 2)
% ans = 0.8000
function [c, s] = givens (x, y)
  if (nargin != 2)
    print_usage ();
  elseif (! (isscalar (x) && isscalar (y)))
    error ("givens: X and Y must be scalars");
  elseif (y == 0)
    [c, s] = deal (1, 0);
  else
    r = hypot (x, y);
    c = abs (x) / r;
    s = (sign (x) + (x == 0)) * y' / r;
  end
  if (nargout < 2)
    c = [c, s; 0 - s', c];
  end
end
