% W = bartlett (N)
%
% The triangular window of N points, which is 0 at both ends.
% >> bartlett (5)(2)
% ans = 0.5000
function w = bartlett (n)
  if (nargin != 1)
    print_usage ();
  elseif (! (isscalar (n) && n == fix (n) && n > 0))
    error ("bartlett: M must be a positive integer");
  end
  k = (0:n - 1)';
  w = merge (n == 1, 1, 2 * min (k, n - 1 - k) / (n - 1));
end
