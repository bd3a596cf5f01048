%% fused-equals-stepwise
x = mod((1:70000)' * 0.6180339887, 1);
a = x .^ 2; a = 3 * a; b = -x; b = exp(b); c = sin(x); b = b .* c; c = 1 + x; b = b ./ c; a = a - b;
disp(isequal(a, 3 * x .^ 2 - exp(-x) .* sin(x) ./ (1 + x)))
disp(sum(a) == sum(3 * x .^ 2 - exp(-x) .* sin(x) ./ (1 + x)))
part = x(1:5000) * 2; disp(isequal(tanh(x(1:5000) * 2), tanh(part)))
disp(isequal(tanh(part(1:512)), arrayfun(@tanh, part(1:512))))
disp(max(abs(tanh(part) - arrayfun(@tanh, part))) <= eps)
printf('%.12g\n', sum(x .^ 3 + x .^ -1 - 2 .^ x + 2 .\ x), mean(max(x - 0.5, 0) + mod(7 * x, 2)), sumsq(1 - x))

%% broadcasting
X = reshape(mod((1:12000) * 0.37, 1), 4000, 3); r = [1 2 3]; c = (1:4000)';
printf('%.12g\n', sum(sum((X - r) .^ 2, 2) .* c), sum((X .* c + exp(c / 4000)) ./ (r + 1)))
printf('%.12g\n', sum(sum((X' - r') .* 2 + c', 2) .* r'), sum(mean(abs(X' - 0.5)) .* c'))
T = reshape(X, 20, 30, 20); D = (T - T(:, 1, :)) .* T(1, :, :) + T(1, 1, :);
printf('%.12g\n', size(D), sum(D(:) .* (1:12000)'), sum(sum(sum(T .* T + 1, 3) .^ 2)), sum(sum(sum(T + 1, 2) .^ 2)))
disp(size(sum(X + 1, 5)))

%% slices
U = reshape(sin(1:12000), 100, 120); w = cos(1:98)';
V = U(1:end-2, 2:end-1) + U(3:end, 2:end-1) - 2 * U(2:end-1, end-1:-1:2);
printf('%.12g\n', size(V), sum(w' * V), sum(U(end:-2:1) .* (1:6000)), sum(U(:) .^ 2), sum(sum(U(:, 1:2:end) + 1)))
W = reshape(U, 2, []); r = W(2, :);
printf('%.12g\n', size(r), r(end), sum(W(1, :) .* W(2, :)))
try, U(:, 2:121) + 1; catch e, disp(e.message), end

%% masks
x = (1:5000) / 5000; m = x > 0.25;
y = x < 0.5 & ~(x < 0.1) | x == 1;
printf('%s %d %d %d\n', class(y), sum(y), nnz(x > 0.5 & m), sum(m + m .* (x <= 0.75)))
printf('%s %s %s\n', class(-m), class(max(m, m)), class(m & true))
x(3) = NaN;
try, (x + 1) & m; catch e, disp(e.message), end

%% complex-results
x = linspace(-1, 1, 5001);
show = @(z) printf('%.10g %.10g\n', real(z), imag(z));
show(sum(sqrt(x - 0.5) + 1)); show(sum((x + 0.5) .^ 0.5 * 2)); show(mean(log(x + 1e-4)))
show(sum(sqrt(x)' * 2)); show(sum(sqrt(x') * 2)); show(sum(sqrt(x).' * 2))
show(sum(max(sqrt(x), 0.5))); show(sum(sum(sqrt(x) + [1; 2]))); show(sqrt(x') .' * x')
show(sum((x + 1) * 1i)); show(sum(sqrt(x - 2) > 1.5))

%% products
X = reshape(cos(1:6000), 1000, 6); w = (1:6)'; r = sin(1:1000)';
printf('%.9g\n', 0.01 * X' * r, sum(-X * w .* r), sum(X(:, 2:end) * w(2:end)), (X .^ 2)' * r)
printf('%.9g\n', 2 * X' * X(:, 1:2), r' * (X + 1), sum(sum((2 * X') .* X')), sum(X' / 2 + X', 2))
try, 2 * X' * w; catch e, disp(e.message), end
try, (X + 1) + r'(1:7); catch e, disp(e.message), end

%% other-classes
x = 1:5000;
printf('%s\n', class((x + 1) * single(2)), class((x / 2) + int8(1)), class(x * 2 + 'a'))
printf('%d\n', sum(x .* x - x), size((x + 1)'), size(x' + 1), size((x + 1) + zeros(0, 1)))
disp(sum(sum(eye(100) * Inf + 1 == 1)))

%% an-operand-keeps-its-old-value
x = ones(1, 5000);
y = (x + 1) .* (x = 3 * x);
disp([y(1), x(1)])

%% very-long-sums
x = mod(1:1200000, 7);
printf('%d\n', sum(x), sum(x .* x + 1), sum(x > 2), sum(reshape(x, [], 3)), sum(reshape(x, 3, []), 2))
