% class: loops; sizes: 100 10000
weight = 1 + floor(90 * noise(n, 1)); worth = flipud(noise(n, 1)); room = 2000;
start = tic;
best = zeros(1, room + 1);
for item = 1:n
  for used = room:-1:weight(item)
    best(used + 1) = max(best(used + 1), best(used + 1 - weight(item)) + worth(item));
  end
end
result = best(end);
