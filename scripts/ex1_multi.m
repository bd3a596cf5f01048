% Linear regression with two features: a house's price against its area and bedrooms.
% The ex1data2.txt beside this script is generated. One in the current folder is used first.

data = load('ex1data2.txt');
y = data(:, 3);
[features, mu, sigma] = featureNormalize(data(:, 1:2));
X = [ones(length(y), 1), features];
house = [1, ([1650, 3] - mu) ./ sigma];

[theta, history] = gradientDescent(X, y, zeros(3, 1), 0.1, 400);
fprintf('Theta after gradient descent: %.5f, %.5f, %.5f\n', theta);
fprintf('Its price for 1650 square feet and 3 bedrooms: $%.5f\n', house * theta);

exact = normalEqn(X, y);
fprintf('Theta from the normal equation: %.5f, %.5f, %.5f\n', exact);
fprintf('Its price for the same house: $%.5f\n', house * exact);

plotHistory(history, 'Gradient descent with two features');
