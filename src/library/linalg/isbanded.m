% TF = isbanded (A, LOWER, UPPER)
%
% True if A is zero beyond LOWER diagonals below the main one and UPPER above it.
% >> isbanded ([1 2; 0 3], 0, 1)
% ans = 1
function tf = isbanded (a, lower, upper)
  if (nargin != 3)
    print_usage ();
  elseif (! (isscalar (lower) && isscalar (upper) && lower >= 0 && upper >= 0))
    error ("isbanded: LOWER and UPPER must be non-negative integers");
  end
  tf = (isnumeric (a) || islogical (a)) && ismatrix (a);
  if (tf)
    [i, j] = find (a);
    tf = all (i - j <= lower & j - i <= upper);
  end
end
