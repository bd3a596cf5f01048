%% one-element-of-a-matrix
a = [1, 2, 4; 5, 6, 7];
a(end) = []
c = {1, 2; 3, 4};
c(2) = [];
size (c)
b = reshape (1:4, 2, 1, 2);
b(1) = []
%% the-only-element
a = 4; a(1) = []
a = 4; a([1, 1]) = []
a = 4; a(true) = []
%% two-subscripts-past-the-end
a = 1;
try, a(2, 1) = []; catch e, disp (e.message), end
%% vector-along-the-third-dimension
a = reshape ([7, 3, 1], 1, 1, 3);
a(2) = []
