% [N, STEPS] = normest (A)
% [N, STEPS] = normest (A, TOL)
%
% Estimate the 2-norm of a large matrix by the power method, until the estimate changes by less
% than TOL (1e-6) of itself.
% >> normest (speye (4) * 3)
% ans = 3
function [n, steps] = normest (a, tol = 1e-6)
  if (nargin < 1)
    print_usage ();
  elseif (! (isnumeric (a) && ismatrix (a)))
    error ("normest: A must be a numeric 2-D matrix");
  elseif (! (isscalar (tol) && isreal (tol)))
    error ("normest: TOL must be a real scalar");
  end
  % An irregular start is unlikely to be orthogonal to the answer.
  x = full (sum (abs (a), 1))' .* (2 + sin (1:columns (a))');
  [n, steps] = deal (0);
  do
    previous = n;
    y = a * (x / max (norm (x), realmin));
    x = a' * (y / max (norm (y), realmin));
    n = norm (x);
    steps++;
  until (! (abs (n - previous) > max (tol, 10 * eps (class (n))) * n))
end
