%% building
S = sparse([1 3 3 2], [1 2 2 4], [5 1 2 0])
disp(full(sparse([1 1], [1 1], [2 3], 2, 2, 'unique'))), disp(class(sparse(1, 2, true)))
disp(full(speye(2, 3))), disp(nonzeros(S)'), disp(full(spones(S))), disp(nzmax(spalloc(4, 4, 7)))
B = reshape(1:12, 4, 3);
disp(full(spdiags(B, [-1 0 2], 4, 5))), disp(full(spdiags(B, [-1 0 2], 5, 4)))
[C, d] = spdiags(sparse(magic(3)(1:2, :))), disp(full(spdiags([7; 8; 9], 0, sparse(magic(3)))))
try, sparse(3, 1, 1, 2, 2); catch err, disp(err.message), end
%% subscripts-agree-with-full
F = magic(5) .* (mod(magic(5), 3) > 0); S = sparse(F);
picks = {':', 2, [4 1 4], 5:-2:1, 2:4, [], logical([1 0 0 1 1])};
for i = picks, for j = picks
  part = F(i{1}, j{1}); A = F; B = S; C = S; D = F;
  A(i{1}, j{1}) = 7 - part; B(i{1}, j{1}) = 7 - part; C(i{1}, j{1}) = 0; D(i{1}, j{1}) = 0;
  printf('%d', issparse(S(i{1}, j{1})) && isequal(S(i{1}, j{1}), part) && issparse(B) && isequal(A, B) && isequal(C, D) && nnz(C) == nnz(D));
end, end
disp(''), disp(full(S([1 7; 25 3]))), disp(full(S(S > 20))')
S(S > 20) = -1; S(7, 6) = 1i; S(:, 2) = []; S(1, :) = []; S([1 2]) = [8 9]
%% what-stays-sparse
S = sparse([1 0; 2 3]); F = [1 2; 3 4]; D = diag([1 2]); P = eye(2)(:, [2 1]); s = sparse(2);
for code = strsplit(['S+S S+F S+1 S+s F+s S+D S.*F F.*s F*s S./F F./S 2./S S/2 S.^2 2.^S S.^-1 S^2 S^-1 S^0 ' ...
    'S*F F*S S*D P*S S''*S S''*F F*S'' S\F F\S S\S D\S S/F F/S S==F S<S S&F S|1 !S -S S*NaN S(1) S(:) [S,F] [S;1,2] ' ...
    'abs(S) exp(S) sqrt(-S) isnan(S) logical(S) double(S>0) sum(S) sum(S,2) prod(S) sumsq(S) cumsum(S) max(S) ' ...
    'min(S,[],2) max(S,1) mean(S) mean(S,2) any(S) all(S) sort(S) diff(S) diag(S) diag(S(:,1),1) tril(S) triu(S,1) ' ...
    'fliplr(S) rot90(S) trace(S) inv(S) chol(S''*S) kron(S,F) mod(S,2) xor(S,F) repmat(S,1,2) reshape(S,1,4) ' ...
    'permute(S,[2,1]) circshift(S,1) blkdiag(S,F) det(S) norm(S,1) norm(S,"fro") find(S) nnz(S) dot(S,S) var(S) unique(S) gammaln(S+S.^0)'])
  r = eval(code{1}); printf('%s %d %s %s\n', code{1}, issparse(r), class(r), mat2str(round(full(r) * 1e4) / 1e4 + 0));
end
[m, k] = max(sparse([-1 0 2; 0 -3 0; -2 0 5])); disp(full(m)), disp(k)
[m, k] = min(sparse([-1 0 2; 1 3 0; 2 0 5]), [], 2); disp(full(m')), disp(k')
%% no-dense-copy
n = 1e5; e = ones(n, 1); A = spdiags([-e 4 * e -e], -1:1, n, n);
x = A \ e; printf('%.6f %d\n', x(n / 2), norm(A * x - e) < 1e-9);
B = abs(A') + 2 * speye(n) - tril(A) .* A; B(5, n) = 3; B(:, 7) = [];
disp([nnz(B), nnz(A * A), nnz([A, A; A, A]), nnz(A(2:end, 1:2:end)), nnz(A > 0), nnz(diag(diag(A)))])
disp(full([sum(sum(A)), max(max(A)), any(A(:)), norm(A, 1), trace(A), isequal(A, A'), issymmetric(A), numel(find(A))]))
disp(full([nnz(kron(A, speye(2))), nnz(blkdiag(A, A)), nnz(repmat(A, 2, 1)), nnz(chol(A)), nnz(fliplr(A)), nnz(circshift(A, 1)), nnz(diff(A))]))
%% solving
m = 9; T = spdiags(ones(m, 1) * [-1 2 -1], -1:1, m, m); K = kron(T, speye(m)) + kron(speye(m), T);
n = m * m; b = cos(1:n)'; shifted = K + sparse(1:n - 30, 31:n, 0.5, n, n);
for A = {K, shifted, tril(K), triu(K), K - 3.1 * speye(n), K + 1i * shifted, K(:, n:-1:1), diag(diag(K))}
  printf('%d', norm(A{1} * (A{1} \ b) - b) < 1e-9, norm(A{1} * (A{1} \ [b, 1i * b]) - [b, 1i * b]) < 1e-9, ...
         norm(A{1} * inv(A{1}) - speye(n), 1) < 1e-9, norm((b' / A{1}) * A{1} - b') < 1e-9);
end
n = 1100; A = [speye(n); spdiags(ones(n, 1) * [1 -1], [0 1], n, n)]; b = sin(1:2 * n)';
printf('\n%d %d\n', norm(A' * (A * (A \ b) - b)) < 1e-9, norm(A' * (A' \ b(1:n)) - b(1:n)) < 1e-9);
%% factors
n = 100; A = sparse([1:n, 1:n, 1:n], [1:n, mod(7 * (1:n), n) + 1, mod(3 * (1:n) .^ 2, n) + 1], sin(1:3 * n));
for S = {A, A + 1i * A', [A(:, 2:end), sparse(n, 1)]}
  S = S{1}; [L, U, P, Q] = lu(S); [l, u, p, q] = lu(S, 'vector'); [M, V] = lu(S);
  disp([norm(L * U - P * S * Q, 1), norm(l * u - S(p, q), 1), norm(M * V - S, 1), ! istril(L), ! istriu(U)] < 1e-10)
end
printf('%.6g\n', det(A), det(A(:, [2 1 3:n])));
%% iterative
n = 40; A = spdiags(ones(n, 1) * [-1 3 -1], -1:1, n, n); b = (1:n)';
[x, flag, ~, steps, history] = pcg(A, b, 1e-8, 100); printf('%.6f %d %d %.5f\n', x(7), flag, steps, history(3));
[x, flag, ~, steps] = pcg(@(x) A * x, b, 1e-8, 100, tril(A), triu(A)); printf('%.6f %d %d\n', x(7), flag, steps);
[~, flag] = pcg(A, b, 1e-12, 2), [~, flag] = pcg(-A, b)
A(1, n) = 2;
[x, flag, ~, steps] = gmres(A, b, [], 1e-9, n); printf('%.6f %d %d %d\n', x(7), flag, steps);
[x, flag, ~, steps] = gmres(A, b, 5, 1e-9, 50, tril(A)); printf('%.6f %d %d %d\n', x(7), flag, steps);
%% eigenvalues
n = 600; A = spdiags([ones(n, 1), (1:n)' .^ 2 / n, ones(n, 1)], -1:1, n, n);
for sigma = {'lm', 'sm', 'la', 100.2}, printf('%.6f ', eigs(A, 3, sigma{1})); disp(''), end
[V, D] = eigs(A, 2); disp(norm(A * V - V * D) < 1e-8)
printf('%.6f ', eigs(A, 2 * speye(n), 2), eigs(@(x) A * x, n, 2), sort(abs(eigs(triu(A) - tril(A, -1), 4))));
printf('%.6f ', eigs(A(1:20, 1:20), 4, 'be'), eigs(A(1:20, 1:20), 2, 'sa'));
disp('')
