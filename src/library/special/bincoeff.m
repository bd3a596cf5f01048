% B = bincoeff (N, K)
%
% The binomial coefficient of each pair of elements. N may be any real number; K is 0, 1, 2, ...
% >> bincoeff (5, 2)
% ans = 10
function b = bincoeff (n, k)
  if (nargin != 2)
    print_usage ();
  elseif (! (isscalar (n) || isscalar (k) || size_equal (n, k)))
    error ("bincoeff: N and K must be of common size or scalars");
  end
  b = zeros (size (n + k));
  [n, k] = deal (double (n) + b, double (k) + b);
  whole = n == fix (n);
  undefined = k < 0 | k != fix (k) | isnan (n);
  % A negative N is reflected, so that the shorter of the two products serves it too.
  reflected = whole & n < 0 & ! undefined;
  signs = 1 - 2 * (reflected & mod (k, 2) == 1);
  n = merge (reflected, k - n - 1, n);
  k = merge (whole & n >= 0, min (k, n - k), k);
  b(k >= 0) = signs(k >= 0);
  b(undefined) = NaN;
  open = find (k >= 1);
  for j = 1:min (max ([0; k(:)]), flintmax)
    open = open(k(open) >= j & isfinite (b(open)));
    if (isempty (open))
      break;
    end
    b(open) = b(open) .* (n(open) - j + 1) / j;
  end
  b(whole) = round (b(whole));
end
