% class: loops; sizes: 10000 2000000
x = noise(n, 1); taps = noise(1, 16) / 8; y = zeros(n, 1);
start = tic;
for k = 17:n
  total = 0.3 * y(k - 1);
  for t = 1:length(taps)
    total = total + taps(t) * x(k - t);
  end
  y(k) = total;
end
result = sum(y);
