% RHO = spearman (X, Y)
%
% Spearman's correlation: that of the ranks in each column of X with those of Y, by default X.
% >> spearman ([1 2 3], [1 100 10])
% ans = 0.5000
function rho = spearman (x, y = x)
  if (nargin < 1)
    print_usage ();
  end
  [x, y] = __paired_columns__ ("spearman", x, y);
  rho = cast (corr (ranks (x, 1), ranks (y, 1)), class ([x([]), y([])]));
  rho(any (isnan (x), 1)' | any (isnan (y), 1)) = NaN;
end
