%% options
optimset('tolx', 0.5, 'MaxIter', 3), optimset('fminbnd'), optimget(optimset('TolFun', 2), 'tolfun'), odeget(odeset('reltol', 0.1), 'RelTol')
%% one-variable
[x, ~, info] = fzero(@(x) cos(x) - x, [0 1]); printf('%.12f %d\n', x, info);
printf('%.10f\n', fzero('sin', 3), fzero(@(x) x ^ 3 - 2 * x - 5, 0), fzero(@(x) (x - 1) * (x + 1.2) * (x - 4), 2));
[~, ~, info] = fzero(@tan, [1 2], optimset('Display', 'off'))
try, fzero(@(x) x ^ 2 + 1, [0 1]); catch err, disp(err.identifier), end
[x, y, info, output] = fminbnd(@(x) x ^ 4 - 3 * x, -1, 3); printf('%.8f %.8f %d %d\n', x, y, info, output.funcCount);
%% simplex
[x, y, info, output] = fminsearch(@(x) 100 * (x(2) - x(1) ^ 2) ^ 2 + (1 - x(1)) ^ 2, [-1.2 1]);
printf('%.6f %.6f %d %d %d\n', x, info, output.iterations, output.funcCount);
%% smooth-minima
1;
function [cost, slope] = logistic(w, X, y)
  h = 1 ./ (1 + exp(-X * w));
  cost = -mean(y .* log(h) + (1 - y) .* log(1 - h));
  slope = X' * (h - y) / rows(X);
end
k = (1:100)'; X = [ones(100, 1), 65 + 35 * sin(k), 65 + 35 * cos(1.7 * k)]; y = X(:, 2) + X(:, 3) + 25 * sin(k .^ 2) > 130;
[w, cost, info] = fminunc(@(w) logistic(w, X, y), zeros(3, 1), optimset('GradObj', 'on', 'MaxIter', 400));
printf('%.3f %.5f %d\n', w(2), cost, info > 0);
printf('%.3f ', fminunc(@(x) 100 * (x(2) - x(1) ^ 2) ^ 2 + (1 - x(1)) ^ 2, [-1.2 1]));
disp('')
%% equations
[x, ~, info] = fsolve(@(x) [x(1) ^ 2 + x(2) ^ 2 - 4; exp(x(1)) + x(2) - 1], [1; -1]); printf('%.5f %.5f %d\n', x, info > 0);
printf('%.4f ', fsolve(@(p) p(1) * exp(p(2) * (0:4)) - 2 * exp(-0.5 * (0:4)), [1 0]));
disp('')
%% constraints
[x, value, info, lambda] = qp([0; 0], [2 0; 0 2], [-2; -5], [], [], [0; 0], [], [], [-1 2; 1 2; 1 -2], [2; 6; 2]);
printf('%.5f ', x, value, info.info, lambda + 0); disp('')
[~, ~, info] = qp(0, 1, 0, 1, 5, 0, 1); disp(info.info)
[x, value] = sqp([1; 5; 5; 1], @(x) x(1) * x(4) * sum(x(1:3)) + x(3), @(x) sumsq(x) - 40, @(x) prod(x) - 25, ones(4, 1), 5 * ones(4, 1));
printf('%.3f ', x, value, lsqnonneg([1 2 0; 3 1 1; 0 1 4; 1 1 1], [1; -1; 3; 2]));
disp('')
%% integrals
printf('%.6f ', integral(@(x) 1 ./ sqrt(x), 0, 1), integral(@(x) exp(-x), 0, Inf), integral(@(x) 1 ./ (1 + x .^ 2), Inf, -Inf), ...
       integral(@(x) [x, sin(x)], 0, 2, 'ArrayValued', true), quadgk(@(x) abs(x - 1), 0, 3, 'Waypoints', 1), quad(@log, 0, 1), ...
       imag(quadgk(@(z) 1 ./ z, 1, 1, 'Waypoints', [1i, -1, -1i])), integral(@exp, -Inf, 0), integral(@(x) sin(50 * x), 0, 3));
printf('%.4f ', integral(@(x) x .^ -0.9, 0, 1), integral(@(x) x .^ 4 .* exp(x) ./ (exp(x) - 1) .^ 2, 0, Inf));
printf('%.5f ', quadv(@(x) x ^ 3, 0, 2), quadl(@(x, k) k * cos(x), 0, 1, [], [], 2), dblquad(@(x, y) x .* y ^ 2, 0, 1, 0, 2), ...
       integral2(@(x, y) x + y, 0, 1, 0, @(x) sqrt(1 - x .^ 2)));
disp('')
%% differential-equations
f = @(t, y) [y(2); (1 - y(1) ^ 2) * y(2) - y(1)];
for solver = {@ode45, @ode23}
  [t, y] = solver{1}(f, [0 10], [2 0]); printf('%d %.6f %.6f\n', numel(t), y(end, :));
  [t, y] = solver{1}(f, 3:-1:0, [2 0] / 4, odeset('RelTol', 1e-6)); printf('%.5f ', y); disp('')
end
[t, y] = ode23s(@(t, y) -1000 * (y - cos(t)), [0 1], 0); printf('%.3f %d\n', y(end), numel(t) < 500);
[t, y, te, ye, ie] = ode45(@(t, y) [y(2); -9.8], [0 9], [10 0], odeset('Events', @(t, y) deal(y(1), 1, -1))); printf('%.6f ', t(end), te, ye(2), ie);
[t, y] = ode45(@(t, y, k) -k * y, [0 1], 1, odeset('RelTol', 1e-5), 3); printf('%.5f\n', y(end));
robertson = @(y, t) [-0.04 * y(1) + 1e4 * y(2) * y(3); 0.04 * y(1) - 1e4 * y(2) * y(3) - 3e7 * y(2) ^ 2; 3e7 * y(2) ^ 2];
printf('%.5f ', lsode(robertson, [1; 0; 0], [0 1 1e4])(:, 1), lsode(@(x, t) [x(2); -x(1)], [0 1], 0:2)(2:3, 1));
disp('')
