% class: arrays; sizes: 500 50000
X = noise(n, 30) - 0.5; Y = double(ceil(10 * noise(n, 1) + 1e-9) == 1:10);
W1 = (noise(30, 40) - 0.5) / 4; W2 = (noise(40, 10) - 0.5) / 4;
start = tic;
for step = 1:ceil(5e5 / n)
  H = tanh(X * W1);
  Z = H * W2;
  E = exp(Z - max(Z, [], 2));
  P = E ./ sum(E, 2);
  G = (P - Y) / n;
  W1 = W1 - 0.1 * X' * ((G * W2') .* (1 - H .^ 2));
  W2 = W2 - 0.1 * H' * G;
end
result = -sum(sum(Y .* log(P))) / n;
