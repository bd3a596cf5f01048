% Linear regression with one feature: a food truck's profit against a city's population.
% The ex1data1.txt beside this script is generated. One in the current folder is used first.

data = load('ex1data1.txt');
population = data(:, 1);
y = data(:, 2);
X = [ones(length(y), 1), population];

fprintf('Cost at theta = [0; 0]: %.5f\n', computeCost(X, y, [0; 0]));
fprintf('Cost at theta = [-1; 2]: %.5f\n', computeCost(X, y, [-1; 2]));

[theta, history] = gradientDescent(X, y, zeros(2, 1), 0.01, 1500);
fprintf('Theta after gradient descent: %.5f, %.5f\n', theta);

for people = [3.5, 7]
  fprintf('Profit for %d people: $%.5f\n', people * 10000, [1, people] * theta * 10000);
end
