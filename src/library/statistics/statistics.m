% S = statistics (X, DIM)
%
% The minimum, the quartiles, the maximum, the mean, the standard deviation, the skewness and the
% kurtosis of each column, or along DIM.
% >> statistics ([1 2 4 8 9])(6)
% ans = 4.8000
function s = statistics (x, dim = [find(size (x) != 1, 1), 1](1))
  if (nargin < 1)
    print_usage ();
  elseif (! (isnumeric (x) || islogical (x)))
    error ("statistics: X must be a numeric vector or matrix");
  elseif (size (x, dim) < 2)
    error ("statistics: dimension of X is too small (<2)");
  end
  shape = size (x);
  shape(dim) = 3;
  quartiles = reshape (quantile (x, [0.25 0.5 0.75], dim, 7), shape);
  s = cat (dim, min (x, [], dim), quartiles, max (x, [], dim),
           mean (x, dim), std (x, 0, dim), skewness (x, [], dim), kurtosis (x, [], dim));
end
