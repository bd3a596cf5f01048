% class: loops; sizes: 300 4000
a = char(97 + floor(4 * noise(1, n))); b = char(97 + floor(4 * noise(1, n + 7)));
b = b(end:-1:8);
start = tic;
D = zeros(n + 1, n + 1);
D(:, 1) = 0:n; D(1, :) = 0:n;
for j = 1:n
  for i = 1:n
    D(i + 1, j + 1) = min([D(i, j + 1) + 1, D(i + 1, j) + 1, D(i, j) + (a(i) ~= b(j))]);
  end
end
result = D(end, end);
