% class: loops; sizes: 8 11
start = tic;
result = count_queens(zeros(1, n), 1);
