%% range-outlives-recursive-call
1;
function total = levels(n)
  steps = 1:n + 1; total = 0;
  for k = 1:n
    total = total + steps(k);
    if k == 1 && n > 1, total = total + feval('levels', n - 1); end
    total = total + steps(k + 1);
  end
end
disp(levels(40))
%% size-that-was-constant-changes
1;
function s = triangle(n)
  s = 0; v = (1:n) .^ 2;
  for k = 1:n, s = s + v(k); end
end
for n = [2000, 3000, 5, 2500], disp(triangle(n)), end
%% whole-numbers-outgrow-their-register
n = 1; z = 1;
for k = 1:3000, n = n + k * k * k; z = 0 * (1500 - k); end
printf('%.17g %g\n', n, 1 / z);
%% callee-changes-the-loop-variables
1;
function meddle(k)
  if k == 2500, assignin('caller', 'step', 0.5); end
end
step = 1; total = 0;
for k = 1:3000, meddle(k); total = total + step; end
disp(total)
%% draws-are-not-repeated
rand('state', 3); total = 0;
for k = 1:4000, total = total + sqrt(rand() - 0.001); end
printf('%.8f %.8f %.8f\n', real(total), imag(total), rand());
%% complex-number-turns-real
count = 0;
for k = 1:3000
  z = (mod(k, 3) - 1) * 1i + 2;
  z = z * z';
  count = count + isreal(z) + z;
end
disp(count)
%% last-use-keeps-the-value-on-error
1;
function v = spoil(v)
  v(1) = 0; error('no');
end
v = [1 2];
try, v = spoil(v); end
disp(v)
%% test-with-a-variable-that-is-set-late
count = 0;
for k = 1:3000
  either = k < 2900 || late > 2;
  if k == 2899, late = numel(num2str(k)); end
  count = count + either;
end
disp(count)
%% conjugate-of-a-real-keeps-no-sign
z = 2i;
for k = 1:2000
  z = 2i; z = z * z;
  w = conj(z) / 1i;
end
printf('%g %g\n', real(w), imag(w));
