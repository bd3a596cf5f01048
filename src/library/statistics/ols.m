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
  [u, failed] = chol (x' * x);
  % The rank takes longer than the fit, and is rarely in doubt.
  if (! failed && rcond (u) > 1e-5)
    independent = columns (x);
  else
    independent = rank (x);
  end
  if (! failed && independent == columns (x))
    beta = u \ (u' \ (x' * y));
  else
    beta = pinv (x) * y;
  end
  r = y - x * beta;
  sigma = r' * r / (rows (x) - independent);
end
