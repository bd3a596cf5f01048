%% diagonal-stays-diagonal
D = eye (3); D(2, 2) = 5, D(9) = int8 (7), D(1, 1) += 1
D = eye (2, 3); D(end, 2) = true
D = single (eye (2)); D(2, 2) = 3
D = eye (2) * i; D(2, 2) = 3
s.D = eye (2); s.D(1, 1) = 3; s.D
D = eye (120); E = D; for k = 1:120, D(k, k) = k; end
disp (numel (strfind (evalc ('D'), 'Diagonal'))), disp ([trace(D), trace(E), sum(D \ (1:120)')])
%% diagonal-becomes-full
D = eye (2); D(1, 2) = 0
D = eye (2); D(3, 3) = 2
D = eye (2); D(2, 2) = 2i
D = eye (2); D(2, 2, 1) = 2
D = eye (120); for k = 1:120, D(k, k) = 2; if k == 100, D(k, 1) = 1; end, end
disp (numel (strfind (evalc ('D'), 'Diagonal'))), disp (sum (D * ones (120, 1)))
%% warning-gives-earlier-states
warning ('off', 'app:one');
before = warning (struct ('identifier', {'app:one', 'app:two'}, 'state', {'on', 'error'}));
disp (size (before)), printf ('%s %s\n', struct2cell (before){:})
warning (before); warning ('query', 'app:one'), warning ('query', 'app:two')
%% engineering-exponents
format short eng
x = [0, 1e100], x = [1, 2e102], x = [0, 1, 1e-101], x = -1e102
x = 1e101 + 1e101i, x = 1 + 1e102i, x = 1e-100 + 1e-100i, x = 1 + 1e-104i
x = 0:1e101:2e101
%% columns-in-format-rat
format rat
x = int32 (1:30), x = int32 (-(1:14) * 1e8), x = (1:6) / 7 + 0.5i
%% num2str-of-singles
disp (num2str (single ([999998976, 1])))
disp (num2str (single ([52739652 - 463809408i, 1 + 999998976i])))
%% joining
try, [char(zeros(0, 3)); repmat('a', [2, 1, 2])]; catch e, disp (e.message), end
try, [repmat('a', [2, 2, 2]); char(zeros(2, 0))]; catch e, disp (e.message), end
try, [ones(2, 3), 1; {1}, {2}]; catch e, disp (e.message), end
try, vertcat (struct ('a', {1, 2}, 'b', 1), struct ('a', 1)); catch e, disp (e.message), end
try, cat (2, struct ('a', {}), struct ('b', {})); catch e, disp (e.message), end
%% targets
try, c(3){2} = 5; catch e, disp (e.message), end
try, c(2, 1){1:2} = 5; catch e, disp (e.message), end
try, s.c(:){3} = 5; catch e, disp (e.message), end
try, t = '1'; t(1).c = 5; catch e, disp (e.message), end
try, f = @sin; f.a = 1; catch e, disp (e.message), end
%% operands
try, (ones (2, 2, 2) * i)'; catch e, disp (e.message), end
try, single (1):int8 (3); catch e, disp (e.message), end
