% [BETA, SIGMA, R] = ols (Y, X)
%
% Ordinary least squares for Y = X * BETA + noise. R holds the residuals, and SIGMA estimates the
% covariance of the noise.
% >> ols ([2; 4; 7], [1; 2; 3])
% ans = 2.2143
function [beta, sigma, r] = ols (y, x)
  if (nargin != 2)
    print_usage ();
  elseif (rows (x) != rows (y))
    error ("ols: number of rows of X and Y must be equal");
  end
  [x, y] = deal (double (x), double (y));
  independent = rank (x);
  if (independent == columns (x))
    u = chol (x' * x);
    beta = u \ (u' \ (x' * y));
  else
    beta = pinv (x) * y;
  end
  r = y - x * beta;
  sigma = r' * r / (rows (x) - independent);
end
