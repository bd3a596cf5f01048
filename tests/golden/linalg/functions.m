%% norms
A = [1 -2 3; 4 5 -6];
printf('%.8g ', norm(A), norm(A, 1), norm(A, Inf), norm(A, 'fro'), norm(A, 'rows'), norm(A, 1, 'columns'));
printf('%.5g ', norm(A, 3), norm([3 4], -Inf), norm([1 0 2], 0), norm([1 2], 0.5), norm([3e200 4e200]));
printf('%g ', norm([3e-200 4e-200]), norm([1 NaN], Inf), norm([Inf 1]), norm([]), norm([3i 4]), vecnorm(A, 1, 2));
printf('%.6g ', cond(magic(3)), cond(magic(3), 1), cond(zeros(2)), rcond(magic(3)));
disp('')
%% inverses-and-determinants
show = @(x) disp(mat2str(x, 6));
show(inv([2 1; 1 3])), show(inv([1 2; 0 4])), show(inv([1 2i; 3 4])), show(inv([1 2; 2 4])), inv(diag([2 4]))
show(pinv([1 2; 2 4; 3 6])), show(pinv([1+1i 2i-1 3-1i])), show(pinv(magic(4), 10)), pinv(diag([2 0]))
show(det(magic(3))), show(det([2 1; 1 2])), show(det([1i 2; 3 4])), show(det([])), show(det(diag([1e200 1e200 1e-300])))
for shape = [60 30; 30 60; 40 40]'
  A = sin((1:shape(1))' * (1:shape(2))); B = A(:, [1 1:end - 1]); C = A + 1i * B;
  for M = {A, B, C}, P = pinv(M{1}); printf('%d', norm(M{1} * P * M{1} - M{1}) < 1e-10, norm(P * M{1} * P - P) < 1e-8); end
end
disp('')
%% factorizations
show = @(x) disp(mat2str(round(full(x) * 1e6) / 1e6 + 0));
A = [2 -1 0; 4 1 3; -2 5 1; 1 1 1];
[L, U, P] = lu(A); show(L), show(U), P
[L, U] = lu(A'); show(L), show(U)
[Q, R] = qr(A); show(Q), show(R)
[Q, R, p] = qr(A, 0); show(Q), show(R), show(p)
[Q, R] = qr(A' + 1i); show(Q), show(R)
show(chol(A' * A)), show(chol(A' * A, 'lower')), show(cholinv(A' * A))
[R, p] = chol([4 2 0; 2 1 0; 0 0 1])
[R, k] = rref(A')
show(null(A')), show(orth(A)), show(orth([1 1; 1 1])), disp(rank(A))
%% spectra
show = @(x) disp(mat2str(round(full(x) * 1e6) / 1e6 + 0));
A = [4 1 2; 0 3 -1; 1 1 5]; S = A + A';
[V, D] = eig(S); show(V), show(D)
[V, D, W] = eig(A); show(V), show(D), show(W)
[V, D] = eig([2 1i; -1i 3]); show(V), show(D)
[V, D] = eig(S, diag([1 2 3])); show(V), show(D)
[V, D] = eig(A, magic(3)); show(abs(V)), show(D)
[U, W, V] = svd(A(:, 1:2)); show(U), show(W), show(V)
[U, W, V] = svd(A(1:2, :) + 1i, 'econ'); show(U), show(W), show(V)
[U, T] = schur(A); show(U), show(T)
[U, T] = schur(A, 'complex'); show(abs(diag(T))), show(U * T * U'), disp(istriu(T))
[U, T] = schur([1 2; 3 -4] + 0.5, 'a'); show(T)
[P, H] = hess(magic(4)); show(P), show(H)
[D, B] = balance([1 0 0; 0 1 1e-4; 1 1e4 1]); show(D), show(B)
%% matrix-functions
show = @(x) disp(mat2str(x, 7));
show(expm([1 2; 3 4])), show(expm([0 1i; 2 0] / 100)), show(expm([-49 24; -64 31])), expm(zeros(2))
show(sqrtm([4 1; 2 3])), show(sqrtm([1 -2; 2 1])), show(sqrtm([1 2; 3 4])), sqrtm([4 0; 0 9])
show(logm([4 1; 2 3])), show(logm([1 -2; 2 1])), show(sylvester([1 2; 3 4], [5 6; 7 9], [1 0; 2 3]))
%% vector-products
dot([1 2 3], [4; 5; 6]), dot([1i 2], [1i 2]), dot(magic(3), magic(3), 2), dot(int8([100 100]), int8([2 2]))
dot(1:100, 1:100), cross([1 2 3], [4 5 7]), cross(magic(3), eye(3), 2), kron([1 2; 3 4], [1 -1]), kron(eye(2), eye(2))
trace(magic(4)), issymmetric([1 2; 2.1 1], 0.1), ishermitian([0 1i; 1i 0], 'skew'), isdefinite([1 2; 2 1])
%% named-matrices
for n = [1:8 10 14], disp(mat2str(magic(n))), end
disp(mat2str(hilb(3), 4)), disp(invhilb(4)), for t = -1:2, disp(mat2str(pascal(4, t) + 0)), end
toeplitz([1 2 3], [1 5]), hankel(1:3), hankel(1:2, 2:4), vander([2 3 4]), compan([2 4 6])
