% TAU = kendall (X, Y)
%
% Kendall's rank correlation (tau-b) of each column of X with each column of Y, by default X.
% >> kendall ([1 2 3], [1 9 4])
% ans = 0.3333
function tau = kendall (x, y = x)
  if (nargin < 1)
    print_usage ();
  end
  [x, y] = __paired_columns__ ("kendall", x, y);
  [agreement, x_pairs, y_pairs] = deal (zeros (columns (x), columns (y)));
  for k = 2:rows (x)
    dx = (x(1:k-1, :) > x(k, :)) - (x(1:k-1, :) < x(k, :));
    dy = (y(1:k-1, :) > y(k, :)) - (y(1:k-1, :) < y(k, :));
    agreement += dx' * dy;
    x_pairs += sumsq (dx, 1)';
    y_pairs += sumsq (dy, 1);
  end
  tau = cast (agreement ./ sqrt (x_pairs .* y_pairs), class ([x([]), y([])]));
  tau(any (isnan (x), 1)' | any (isnan (y), 1)) = NaN;
end
