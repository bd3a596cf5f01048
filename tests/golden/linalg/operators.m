%% products
A = [1 2 3; 4 5 6]; Z = [1+2i 3; 0 -1i; 2 1];
disp(A * A'), disp(A' * A), disp(A * Z), disp(Z' * Z), disp(Z.' * A')
disp(zeros(2, 0) * zeros(0, 3)), disp(size(zeros(0, 2) * A))
disp(class(single(A) * A')), disp(class(true(2) * true(2))), disp('ab' * [1; 1])
try, A * A; catch err, disp(err.message), end
%% large-products-agree-with-sums
for z = [0, 1i]
  X = reshape(mod(1:1200, 7), 40, 30) + z * reshape(mod(1:1200, 5), 40, 30);
  slow = @(A, B) squeeze(sum(A .* permute(B, [3 1 2]), 2));
  v = X(:, 2); w = X(3, :);
  disp([isequal(X' * X, slow(X', X)), isequal(X * X.', slow(X, X.')), isequal(X * X', slow(X, X')), ...
        isequal(X' * v, slow(X', v)), isequal(v' * X, sum(conj(v) .* X)), isequal(w * X', sum(w.' .* X')), ...
        isequal(X * w', slow(X, w')), isequal(X(:)' * X(:), sumsq(X(:)))])
end
%% diagonal-and-permutation
D = diag([2 4]); P = eye(3)(:, [2 3 1]);
D * D, D \ D, D * [Inf 1; 1 1], diag([1 0]) \ [1; 2], D ^ -1
P * P, P ^ -1, P * magic(3), magic(3) * P, P \ magic(3), magic(3) / P, P' * magic(3)
%% division
show = @(x) disp(mat2str(x, 6));
show([2 1; 1 3] \ [1; 2]), show([2 1; 0 3] \ [1; 2]), show([1 2; 3 5] / [2 1; 7 3])
show([1 1i; 2 3] \ [1 2; 3 4]), show([1 2; 3 4; 5 7] \ [1 2; 0 1; 3 3]), show([1 2 4] \ [3 5])
show([1i 2; 3 4; 5 7] \ [1; 0; 3]), show([1 2 3; 4 5 7] \ [1 2; 3 5]), show([1; 2] \ [3; 5])
show(single([1 2; 3 4; 5 7]) \ [1; 0; 3] > 0), show(zeros(0, 2) \ zeros(0, 1))
for n = [5 8 9 40]
  A = magic(n) + n * eye(n); disp(norm(A * (A \ (1:n)') - (1:n)') < 1e-9)
end
%% singular-systems
for A = {[1 2; 2 4], [1 2; 0 1e-20], [1 NaN; 2 4], [1 Inf; 2 4], zeros(2)}
  lastwarn(''); x = A{1} \ [1; 2]; disp(lastwarn()), disp(mat2str(x, 5))
end
%% nearly-singular-systems
for A = {hilb(13), magic(12) + 1e-14 * eye(12), eye(60) - triu(ones(60), 1), hilb(9)}
  lastwarn('', ''); A{1} \ ones(rows(A{1}), 1); [~, id] = lastwarn(); disp(any(strfind(id, 'singular')))
end
%% powers
show = @(x) disp(mat2str(x, 6));
show([1 1; 1 0] ^ 10), show([1 2; 3 5] ^ -2), show([2 1; 1 2] ^ 0.5), show(2 ^ [1 2; 3 4])
show([1 2; 3 4] ^ 0.5), show([1 2; 3 4] ^ 0), show([] ^ 2)
try, [1 2 3] ^ 2; catch err, disp(err.message), end
