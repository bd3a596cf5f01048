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

figure;
plot(population, y, 'rx', 'MarkerSize', 7);
xlabel('Population (10,000s)');
ylabel('Profit ($10,000s)');
title('Training data');

plotHistory(history, 'Gradient descent with one feature');

figure;
plot(population, y, 'rx', 'MarkerSize', 7);
hold on;
plot(population, X * theta, 'LineWidth', 1.5);
xlabel('Population (10,000s)');
ylabel('Profit ($10,000s)');
legend('Training data', 'Linear regression');
title('The fitted line');

theta0 = -10:0.2:10;
theta1 = -1:0.05:4;
costs = zeros(length(theta1), length(theta0));
for i = 1:length(theta1)
  for j = 1:length(theta0)
    costs(i, j) = computeCost(X, y, [theta0(j); theta1(i)]);
  end
end

figure;
contour(theta0, theta1, costs, logspace(-2, 3, 30));
hold on;
first = plot(0, 0, 'ko', 'MarkerFaceColor', 'w');
last = plot(theta(1), theta(2), 'rx', 'MarkerSize', 10, 'LineWidth', 2);
legend([first, last], 'First \theta', 'Last \theta', 'Location', 'northeast');
xlabel('\theta_0');
ylabel('\theta_1');
title('Contours of the cost');

figure;
surf(theta0, theta1, costs);
xlabel('\theta_0');
ylabel('\theta_1');
zlabel('J(\theta)');
title('The cost');
