function plotHistory(history, heading)
  % Draws the cost after each step of gradient descent in a new figure.
  figure;
  plot(history, 'LineWidth', 1.5);
  xlim([0, length(history)]);
  grid on;
  xlabel('Iteration');
  ylabel('J(\theta)');
  title(heading);
end
