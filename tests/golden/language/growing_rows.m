%% appended-rows-read-whole-and-in-part
A = [];
for k = 1:40
  A = [A; k, k^2, -k];
  if mod(k, 9) == 0
    printf('%g ', sum(A), A(end, :), A(2 * k), A(k - 1, 2), A([1 end], [3 1]), A(2:3, :), size(A));
    printf('\n');
  end
end
disp(A(end-2:end, :)')
%% a-copy-does-not-see-later-rows-or-writes
A = [1 2];
for k = 2:12
  A(end+1, :) = [k, 2 * k];
  if k == 9, B = A; end
end
A(1, 2) = -1; B(10, :) = 7; C = A; C(3) = 0;
disp(A'); disp(B'); disp(C')
%% skipped-rows-are-zero-and-other-changes-keep-the-values
A = ones(2);
for k = 3:3:21, A(k, 2) = k; end
disp(A')
B = A; B(2, :) = []; B(:, 3) = 5; disp(B(1:8, :)')
A(:) = 1:42; A(23, :) = 9; A(25, 1) = 4; disp(reshape(A, 5, 10))
A(26, :) = 1; A(27, :) = 2; A(2, 2, 2) = 3; disp(size(A)); disp(sum(A(:)))
%% every-class-grows
c = {}; t = 'ab'; n = int8([1 2]); z = [1 1i]; m = [true false]; s.log = [0 0];
for k = 1:9
  c(end+1, :) = {k, char(96 + k)}; t = [t; char(96 + [k k])]; n = [n; int8([k 20 * k])];
  z(end+1, :) = [k, k * 1i]; m = [m; k > 3, k < 6]; s.log = [s.log; k, s.log(end, 2) + k];
end
c{3, 2} = 'x'; c{12, 1} = 0;
printf('%s', c{:, 2}); printf('\n'); disp(size(c{11, 1}))
disp(t'); disp(n'); disp(z(end, :)); disp(m'); disp(s.log')
%% steps-that-read-the-row-before
y = [1 0];
for k = 1:2500
  y(k+1, :) = y(k, :) + 0.001 * [y(k, 2), -y(k, 1)];
  y(k, 2) = y(k, 2) / 2;
  if mod(k, 500) == 0, printf('%.10f %.10f %.10f\n', sum(y), y(k + 7)); end
end
total = 0;
for k = 1:numel(y), total += y(k); end
printf('%.10f\n', total);
%% a-read-by-name-between-writes
A = [0 0]; file = tempname();
for k = 2:400
  A(k, :) = k;
  if mod(k, 50) == 0, save('-ascii', file, 'A'); end
  A(1, 2) = k;
  if mod(k, 50) == 0, printf('%g ', sum(A), sum(load(file))); end
end
printf('\n'); delete(file);
%% a-linear-write-between-rows
A = [1 2 3; 4 5 6]; s = 1;
for k = 1:40
  A(end+1, :) = [k, 1, s];
  A(2) = s;
  s = mod(s + sum(A(end, :)) + A(2, 1), 97);
end
printf('%g ', sum(A), s); printf('\n');
