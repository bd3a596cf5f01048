% X = chol2inv (R)
%
% The inverse of R' * R, given its Cholesky factor R.
% >> chol2inv (2)
% ans = 0.2500
function X = chol2inv (R)
  if (nargin < 1)
    print_usage ();
  elseif (! issquare (R))
    error ("chol2inv: R must be a square matrix");
  end
  half = inv (triu (R));
  X = half * half';
end
