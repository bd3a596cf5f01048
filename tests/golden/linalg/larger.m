%% pseudoinverse-of-full-and-deficient-rank
grid = (1:70)' * (1:31);
tall = sin(grid .^ 1.1);
deficient = [tall, tall(:, 1) - 2 * tall(:, 5)];
nearly = tall; nearly(:, 3) = nearly(:, 2) + 1e-15 * nearly(:, 3);
cases = {tall, tall', tall + 1i * cos(grid), (tall + 1i * cos(grid))', deficient, deficient', nearly, ...
         tall(1:31, :), 1e-170 * tall, 1e170 * tall, zeros(40, 3), ones(40, 1)};
for k = 1:numel(cases)
  P = pinv(cases{k});
  printf('%dx%d %.8g %.8g\n', size(P), norm(P, 'fro'), abs(P(1, 7)));
end
printf('%.8g\n', norm(pinv(tall, 4), 'fro'));
printf('%s %.4f\n', class(pinv(single(tall))), norm(pinv(single(deficient)), 'fro'));
%% products-that-are-shared-out
whole = @(m, n) mod((1:m)' * (2:n+1), 11) - 5;
check = @(C) printf('%dx%d %d %d\n', size(C), (1:rows(C)) * real(C) * (1:columns(C))', sum(imag(C(:))));
for s = [101 99 103; 1003 70 9; 5 300 1001; 3 50000 7; 530 520 515]'
  A = whole(s(1), s(2)); B = whole(s(2), s(3)) + 1; At = A'; Bt = B';
  check(A * B); check(At' * B); check(A * Bt'); check(At' * Bt'); check((At + 2i)' * (B - 1i));
end
A = whole(1003, 301); Z = A + 1i * whole(301, 1003)';
check(A * whole(301, 1)); check(A' * whole(1003, 1)); check(whole(1, 1003) * A);
check(Z * whole(301, 1)); check(Z' * whole(1003, 1)); check(whole(1, 200000) * whole(200000, 1));
%% small-products-and-norms-round-as-in-octave
A = [0.1 0.7 1/3; 2/7 0.9 0.3; 1.1 1/9 0.6];
total = 0;
for k = 1:20
  B = A * (A' + k / 7); total += norm(B(:, 2)) + norm(B, 'fro');
end
printf('%.17g\n', B, total);
%% a-column-times-a-row
for s = [9 70; 300 701; 70001 3]'
  C = (1:s(1))' * (mod(1:s(2), 5) - 2);
  printf('%d %d %d\n', sum(C(:) .* mod(1:numel(C), 7)'), C(end - 1, end), 1 / C(1, 2) > 0);
end
%% single-products-long-dots-and-largest-sums
whole = @(m, n) mod((1:m)' * (2:n+1), 11) - 5;
A = single(whole(90, 70)); B = single(whole(70, 81));
for C = {A * B, B' * A', A * B(:, 1), A' * A}
  printf('%s %d\n', class(C{1}), (1:rows(C{1})) * double(C{1}) * (1:columns(C{1}))');
end
printf('%g ', norm(whole(9, 70), Inf), norm([1 -7 3], Inf), norm([1 NaN -Inf], Inf), norm([3i+4, 2], Inf), norm([1 NaN; 2 3], Inf));
printf('%.12g ', eig([2 1i; -1i 5]), eig(whole(30, 30) + whole(30, 30)')([1 end])); printf('\n');
%% tridiagonal-systems-that-need-pivoting
n = 100; k = (1:n)';
S = spdiags([k + 1, mod(k, 3), 2 - k / 7], -1:1, n, n);
printf('%.8g ', sum(S \ [k, ones(n, 1)]), sum(S' * k)); printf('\n');

%% full-matrices-that-are-bands
n = 150; band = @(k, x) diag (x * ones (n - abs (k), 1), k); b = [sin(1:n); 1:n]';
show = @(x) printf ("%.8f ", real (x([1 70 end])), imag (x(2)), norm (x, 1));
for A = {band(0, 3) - band(1, 1) - band(-1, 1), band(0, 0.5) + band(-2, 4) + band(2, -4) + band(3, 0.1), ...
         band(0, 2 + 1i) + band(1, 1) + band(-1, 1), band(0, 2) + band(-1, 1), full(band(0, 2))}
  show (A{1} \ b); show (b' / A{1}); printf ("\n");
end
A = band (0, 3) - band (1, 1); A(n, 1) = -1; show (A \ b); printf ("\n");
A = band (0, 2) - band (1, 1) - band (-1, 1); A([1 end]) = 1; lastwarn (""); x = A \ b;
disp (strtok (lastwarn (), ","))
A(1) = 2; b(3) = NaN; disp (sum (isnan (A \ b)))
