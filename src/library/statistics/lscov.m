% [X, STDX, MSE, S] = lscov (A, B, V)
%
% Least squares for A * X = B with a vector of weights V, or a matrix V proportional to the
% covariance of the noise. STDX holds the standard errors of X, and S its covariance.
% >> lscov ([1; 1], [1; 2], [1; 3])
% ans = 1.7500
function [x, stdx, mse, S] = lscov (A, b, V = [])
  if (nargin < 2)
    print_usage ();
  elseif (isvector (V))
    [A, b] = deal (sqrt (V(:)) .* A, sqrt (V(:)) .* b);
  elseif (! isempty (V))
    L = chol (V, "lower");
    [A, b] = deal (L \ A, L \ b);
  end
  inverse = pinv (A);
  x = inverse * b;
  mse = sumsq (b - A * x, 1) / (rows (A) - columns (A));
  stdx = sqrt (sumsq (inverse, 2) * mse);
  if (nargout > 3)
    S = (inverse * inverse') .* reshape (mse, 1, 1, []);
  end
end
