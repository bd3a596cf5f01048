% class: small; sizes: 1000 30000
position = 10 * noise(5, 3); velocity = zeros(5, 3); mass = 1:5;
start = tic;
for step = 1:n
  for i = 1:5
    for j = i + 1:5
      d = position(j, :) - position(i, :);
      pull = 1e-4 * d / (norm(d) + 1) ^ 3;
      velocity(i, :) = velocity(i, :) + mass(j) * pull;
      velocity(j, :) = velocity(j, :) - mass(i) * pull;
    end
  end
  position = position + 1e-3 * velocity;
end
result = sum(position(:));
