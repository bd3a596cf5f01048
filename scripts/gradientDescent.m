function [theta, history] = gradientDescent(X, y, theta, alpha, iterations)
  % [theta, history] = gradientDescent (X, y, theta, alpha, iterations)
  %
  % Batch gradient descent with learning rate alpha. history holds the cost after each step.
  m = length(y);
  history = zeros(iterations, 1);
  for step = 1:iterations
    theta = theta - alpha / m * X' * (X * theta - y);
    history(step) = computeCost(X, y, theta);
  end
end
