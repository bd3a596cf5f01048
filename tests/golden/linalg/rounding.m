%% whole-powers-multiply-in-order
rand ("state", 1); A = rand (3); B = A * A;
disp ([isequal(A ^ 3, B * A), isequal(A ^ 5, (B * B) * A)])

%% qr-with-one-result
qr ([1, 2; 3, 4; 5, 6])
qr ([1, 2; 3, 4; 5, 6i])
qr ([1, 3, 5; 2, 4, 6])
