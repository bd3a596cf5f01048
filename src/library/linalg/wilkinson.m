% W = wilkinson (N)
%
% Wilkinson's symmetric tridiagonal matrix, whose eigenvalues come in close pairs.
% >> trace (wilkinson (5))
% ans = 6
function W = wilkinson (n)
  if (nargin < 1)
    print_usage ();
  elseif (! (isscalar (n) && n >= 0 && n == fix (n)))
    error ("wilkinson: N must be a non-negative integer");
  end
  distance = abs ((1:n)' - (1:n));
  W = (distance == 1) + (distance == 0) .* abs ((1:n) - (n + 1) / 2);
end
