%% whole-powers-multiply-in-order
rand ("state", 1); A = rand (3); B = A * A;
disp ([isequal(A ^ 3, B * A), isequal(A ^ 5, (B * B) * A)])

%% qr-with-one-result
qr ([1, 2; 3, 4; 5, 6])
qr ([1, 2; 3, 4; 5, 6i])
qr ([1, 3, 5; 2, 4, 6])

%% factorials-are-whole
printf ("%.17g ", factorial (11:18), factorial (12)); disp (mod (factorial (13), 7))

%% matrix-times-column-gives-the-same-residuals
rand ("state", 2);
for rows_ = [4, 5, 6, 8, 11, 18, 20]
  for cols = [4, 5, 6, 7, 9, 14]
    A = rand (rows_, cols) - 0.5; x = rand (cols, 1);
    printf ("%d ", sum (typecast (A * x, "uint16")));
  end
  printf ("\n");
end

%% repeated-matrix-times-column
rand ("state", 3);
for n = [4, 6, 7, 18]
  A = rand (n) / n; x = ones (n, 1);
  eval ("for k = 1:30, x = A * x + 1; end");
  printf ("%d\n", sum (typecast (x, "uint16")));
end

%% large-hermitian-eigenvectors
rand ("state", 4);
for A = {rand(210), complex(rand (205), rand (205))}
  H = A{1} + A{1}'; [V, D] = eig (H);
  printf ("%.6f %.6f %d %d\n", D(1), abs (V(1, end)), norm (H * V - V * D, 1) < 1e-10, isreal (D));
end

%% products-of-changing-sizes
rand ("state", 5); M = rand (20) - 0.5; total = 0;
for k = 1:3000
  m = 4 + mod (k, 13); n = 1 + mod (k, 11); width = 1 + (mod (k, 7) == 0 && n < 4);
  y = M(1:m, 1:n) * M(2:n + 1, 1:width);
  total += mod (y(1 + mod (3 * k, m)) * 2 ^ 60, 1024);
end
printf ("%.17g\n", total);
