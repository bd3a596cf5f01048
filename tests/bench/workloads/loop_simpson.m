% class: loops; sizes: 100000 20000000
width = 0.7; f = @(x) 1 / (1 + (x / width) ^ 2) + sqrt(x);
start = tic;
h = 3 / n; result = f(0) + f(3);
for k = 1:n - 1
  if mod(k, 2) == 1
    result = result + 4 * f(k * h);
  else
    result = result + 2 * f(k * h);
  end
end
result = result * h / 3;
