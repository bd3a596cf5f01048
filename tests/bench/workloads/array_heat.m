% class: arrays; sizes: 100 1500
u = noise(n, n);
start = tic;
for step = 1:ceil(4e7 / n ^ 2)
  u(2:end - 1, 2:end - 1) = 0.2 * (u(2:end - 1, 2:end - 1) + u(1:end - 2, 2:end - 1) + u(3:end, 2:end - 1) ...
                                   + u(2:end - 1, 1:end - 2) + u(2:end - 1, 3:end));
end
result = sum(u(:));
