function [scaled, mu, sigma] = featureNormalize(X)
  % [scaled, mu, sigma] = featureNormalize (X)
  %
  % Shift and scale each column of X to mean 0 and (population) standard deviation 1.
  mu = mean(X);
  sigma = std(X, 1);
  scaled = (X - mu) ./ sigma;
end
