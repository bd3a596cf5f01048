function J = computeCost(X, y, theta)
  % J = computeCost (X, y, theta)
  %
  % Half the mean squared error of the linear model X * theta.
  J = sum((X * theta - y) .^ 2) / (2 * length(y));
end
