%% empty-matrix-becomes-a-container
x = []; x(2) = struct ('a', 1);
y = []; y(2) = {1};
printf ('%s %d\n', class (x), numel (x), class (y), numel (y))
%% whole-dimension-in-a-deletion
A = [1, 2, 3; 4, 5, 6]; A(1:end, 2) = [];
row = [1, 2, 3]; row(1, 2) = [];
printf ('%s\n', mat2str (A), mat2str (row))
%% logical-bound
disp (mat2str (true:3))
%% list-as-a-condition
c = {1, 2};
try, if c{:}, end, catch e, disp (e.message), end
%% bad-subscript-in-a-deletion
a = 1:3;
try, a(0) = []; catch e, disp (e.message), end
%% diagonal-into-a-new-variable
try, a(1) = eye (1, 2); catch e, disp (e.message), end
%% matlab-habits
printf ('%g\n', twice (2), round (pi, 2), sum ([1, 2; 3, 4], 'all'))
try, throw (MException ('my:id', 'count %d', 3)); catch e, disp (e.identifier), disp (e.message), end
function y = twice (x)
  y = 2 * x;
end
%% updates-broadcast-and-convert
a = [1; 2]; a += [10, 20]; printf ('%d ', a, size (a))
z = single (1i); z(1) = 2i; printf ('%s %d ', class (z), imag (z))
disp (class (cat (1, struct ('a', 1), cell (0, 1))))
%% num2str-beside-nan
disp (num2str (complex (NaN, 2.5)))
