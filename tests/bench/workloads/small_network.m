% class: small; sizes: 5000 100000
X = noise(4, 50) - 0.5; Y = double(X(1:2, :) > X(3:4, :));
W1 = noise(8, 4) - 0.5; b1 = zeros(8, 1); W2 = noise(2, 8) - 0.5; b2 = zeros(2, 1);
sigmoid = @(z) 1 ./ (1 + exp(-z));
start = tic;
for step = 1:n
  k = mod(step, 50) + 1;
  hidden = sigmoid(W1 * X(:, k) + b1);
  out = sigmoid(W2 * hidden + b2);
  d2 = (out - Y(:, k)) .* out .* (1 - out);
  d1 = (W2' * d2) .* hidden .* (1 - hidden);
  W2 = W2 - 0.1 * d2 * hidden'; b2 = b2 - 0.1 * d2;
  W1 = W1 - 0.1 * d1 * X(:, k)'; b1 = b1 - 0.1 * d1;
end
result = norm(W1, 'fro') + sum(b2);
