%% derivative-of-a-product
disp(polyder([1 2], [1 3]))
%% determinant-with-nan
disp(det([1 NaN; 1 1]))
%% no-hang-on-nan
for f = {@eig, @svd, @schur, @hess, @balance, @null, @orth, @rank, @cond}
  try, f{1}([1 NaN; Inf 1]); catch, printf('refused '); end
end
for f = {@expm, @logm, @sqrtm, @pinv, @inv}
  printf('%d', all(isnan(f{1}([1 NaN; Inf 1])(:))));
end
disp('')
%% table-lengths-must-agree
try, interp1([1 2], [1 2 3], 1); catch err, disp(err.message), end
%% sparse-broadcasts
S = sparse([1 0; 2 3]);
disp(full(S .* [10 100])), disp(S + [10 100]), disp(full(S .^ [1 2; 3 4]))
disp(full(spdiags([-1 2 -1], -1:1, 3, 3)))
%% solvers-take-extra-arguments
printf('%.3f\n', fzero(@(x, a) x - a, 0, [], 2), fminbnd(@(x, a) (x - a) ^ 2, 0, 9, [], 3), ...
       fminsearch(@(x, a) (x - a) ^ 2, 0, [], 4), fsolve(@(x, a) x ^ 2 - a, 1, [], 25), ...
       fminunc(@(x, a) deal((x - a) ^ 2, 2 * (x - a)), 0, optimoptions('fminunc', 'SpecifyObjectiveGradient', true), 6));
printf('%.3f\n', fsolve(@(X) X * X - [7 10; 15 22], [1 2; 3 3]), sqp([3; 3], @(x) sumsq(x), [], [], 1, 5));
%% constant-mass
[t, y] = ode45(@(t, y) -y, [0 2], 1, odeset('Mass', 2));
printf('%.4f\n', y(end), deval(ode45(@(t, y) [y(2); -y(1)], [0 3], [0 1]), [1 2], 1));
%% butterworth
% Each gain is 1 in the pass band, sqrt(1/2) at a cutoff and 0 in the stop band.
gains = @(b, a, w) printf('%.4f %.4f %.4f\n', abs(freqz(b, a, pi * w)));
[b, a] = butter(5, 0.3); gains(b, a, [0 0.3 1])
[b, a] = butter(4, 0.3, 'high'); gains(b, a, [0 0.3 1])
[b, a] = butter(3, [0.4 0.6]); gains(b, a, [0 0.4 0.5])
[b, a] = butter(3, [0.4 0.6], 'stop'); gains(b, a, [0 0.6 0.5])
[b, a] = butter(2, 10, 's'); printf('%.4f\n', b(end), a(2));
%% windowed-filters
gains = @(b, w) printf('%.2f %.2f %.2f\n', abs(freqz(b, 1, pi * w)));
gains(fir1(60, 0.4), [0 0.4 0.8]), gains(fir1(60, 0.4, 'high'), [0 0.4 1])
gains(fir1(60, [0.3 0.6]), [0 0.3 0.45]), gains(fir1(60, [0.3 0.6], 'stop'), [0 0.6 0.45])
%% zero-phase
[b, a] = butter(3, 0.2); x = sin((1:400) / 40);
disp([norm(filtfilt(b, a, x)(50:350) - x(50:350), Inf) < 1e-5, norm(filtfilt(b, a, ones(30, 2)) - 1) < 1e-12])
%% correlation
[r, lags] = xcorr([1 2 3], [1 1]); disp([r; lags])
disp(xcorr([1 2 3], 1, 'unbiased') * 3), disp(xcorr([1 0; 2 1], 1)), disp(cconv([1 2 3], [1 1], 3))
%% cosine-transform
x = [3; 1; 4; 1; 5]; basis = sqrt([1; 2; 2; 2; 2] / 5) .* cos(pi * (0:4)' * (1:2:9) / 10);
disp([norm(dct(x) - basis * x), norm(idct(x) - basis' * x), norm(idct(dct([x, 1i * x])) - [x, 1i * x])] < 1e-12)
%% round-trip-is-real
x = sin(1:35); disp([isreal(ifft(fft(x))), isreal(ifft2(fft2(reshape(x, 5, 7))))])
%% symmetric-spectrum-is-mirrored
disp(ifft([1 2 3 0], 'symmetric') * 4)
%% singular-mass-is-refused
try, ode15s(@(t, y) y, [0 1], [1; 1], odeset('Mass', [1 0; 0 0])); catch e, disp(e.message), end
