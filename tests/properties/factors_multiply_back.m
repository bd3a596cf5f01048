function factors_multiply_back()
  % Matrices of any shape, class and rank, on both sides of the size where small ones have their own code.
  dims = [pick(0, 1, 2, 3, 4, 5, 9, 20), pick(1, 2, 3, 4, 5, 9, 20)];
  A = randn(dims) + pick(0, 1i) * randn(dims);
  A = pick(A, triu(A), A .* (rand(dims) < 0.3), A(:, 1) * ones(1, dims(2)), round(A)) * pick(1, 1e-8, 1e8);
  A = cast(A, pick('double', 'double', 'single'));
  [L, U, P] = lu(A);        near(L * U, P * A);    assert(istril(L) && istriu(U));
  [L, U] = lu(A);           near(L * U, A);
  [Q, R] = qr(A);           near(Q * R, A);        unitary(Q); assert(istriu(R));
  [Q, R, p] = qr(A, 0);     near(Q * R, A(:, p));  unitary(Q);
  [U, S, V] = svd(A);       near(U * S * V', A);   unitary(U); unitary(V);
  [U, S, V] = svd(A, 0);    near(U * S * V', A);

  n = min(dims);
  B = A(1:n, 1:n);
  [U, T] = schur(B);        near(U * T * U', B);   unitary(U);
  [P, H] = hess(B);         near(P * H * P', B);   unitary(P); assert(nnz(tril(H, -2)), 0);
  [D, C] = balance(B);      near(D * C, B * D);
  [V, D] = eig(B);          near(B * V, V * D, B);
  [V, D] = eig(B + B');     near(V * D * V', B + B'); unitary(V);

  H = B + B';
  H += (2 * norm(H, 1) + ~any(H(:))) * eye(n);
  R = chol(H);              near(R' * R, H);       assert(istriu(R));
  near(H * (H \ B), B);     near(inv(H) * H, eye(n, class(H)));
  near(sqrtm(H) ^ 2, H);
  if isa(A, 'double') && n > 0
    [L, U, P, Q] = lu(sparse(H));  near(L * U, P * H * Q);
    R = chol(sparse(H));           near(R' * R, H);
  end
end

function near(a, b, scale = b)
  assert(size(a), size(b));
  assert(norm(a - b, 'fro') <= 500 * eps(class(b)) * norm(scale, 'fro'));
end

function unitary(Q)
  near(Q' * Q, eye(columns(Q), class(Q)));
end
