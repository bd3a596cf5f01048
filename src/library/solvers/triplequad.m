% Q = triplequad (F, XA, XB, YA, YB, ZA, ZB, TOL, METHOD, EXTRA...)
%
% The integral of F (x, y, z), which takes a vector x and one y and z, over a box, with the
% absolute tolerance TOL (1e-6). The method makes no difference.
% >> triplequad (@(x, y, z) x + y + z, 0, 1, 0, 1, 0, 1)
% ans = 1.5000
function q = triplequad (f, xa, xb, ya, yb, za, zb, tol = [], method = [], varargin)
  if (nargin < 7)
    print_usage ();
  end
  q = quadv (@(z) dblquad (f, xa, xb, ya, yb, tol, method, z, varargin{:}), za, zb, tol);
end
