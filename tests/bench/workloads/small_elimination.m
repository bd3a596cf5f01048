% class: small; sizes: 200 4000
M = noise(12, 13) + 3 * eye(12, 13); result = 0;
start = tic;
for repeat = 1:n
  A = M; A(1, 13) = repeat;
  for k = 1:11
    [~, p] = max(abs(A(k:12, k)));
    A([k, p + k - 1], :) = A([p + k - 1, k], :);
    for i = k + 1:12
      A(i, k:end) = A(i, k:end) - A(i, k) / A(k, k) * A(k, k:end);
    end
  end
  result = result + A(12, 13) / A(12, 12);
end
