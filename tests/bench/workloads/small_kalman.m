% class: small; sizes: 8000 200000
z = cumsum(noise(n, 2) - 0.5)';
F = [1 0 0.1 0; 0 1 0 0.1; 0 0 1 0; 0 0 0 1]; H = [1 0 0 0; 0 1 0 0];
Q = 0.01 * eye(4); R = 0.5 * eye(2); P = eye(4); x = zeros(4, 1);
start = tic;
for k = 1:n
  x = F * x;
  P = F * P * F' + Q;
  K = P * H' / (H * P * H' + R);
  x = x + K * (z(:, k) - H * x);
  P = (eye(4) - K * H) * P;
end
result = norm(x) + trace(P);
