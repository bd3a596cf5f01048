%% fminunc-tries-the-points-that-octave-tries
1;
function [value, slope] = valley(x)
  printf('%d: %.4f %.4f\n', nargout, x);
  value = 7 * (x(2) - x(1) ^ 2) ^ 2 + (1 - x(1)) ^ 2 + 2;
  slope = [-28 * x(1) * (x(2) - x(1) ^ 2) - 2 * (1 - x(1)); 14 * (x(2) - x(1) ^ 2)];
end
[x, value, info, output] = fminunc(@valley, [-1.5; 0.5], optimset('GradObj', 'on'));
printf('%.7f ', x, value, info, output.iterations, output.successful, output.funcCount);
for limit = {'MaxIter', 'MaxFunEvals'}
  [x, value, info] = fminunc(@valley, [3; -1], optimset('GradObj', 'on', limit{1}, 5));
  printf('%.7f %.7f %.7f %d\n', x, value, info);
end
%% fminunc-by-differences-and-with-a-watcher
1;
function stop = watch(x, values, state)
  printf('%s %d %.4f\n', state, values.iter, x);
  stop = values.iter > 3;
end
[x, value, info, output, ~, hessian] = fminunc(@(x) (x(1) - 4) ^ 2 + 5 * (x(2) - 1) ^ 2 + 3, [2 2]);
printf('%.2f ', x, value, info, output.funcCount, abs(hessian)); printf('\n');
[x, value, info] = fminunc(@(x) (x - 9) ^ 2, 1, optimset('OutputFcn', @watch))
