%% linprog
[x, fval, flag, ~, lambda] = linprog ([-3; -5], [0, 2; 3, 2], [12; 18], [], [], [0; 0], [4; Inf]);
printf ("%g ", x, fval, flag, lambda.ineqlin); disp ("")
[x, ~, ~, ~, lambda] = linprog ([1; 2], [], [], [1, 1], 3, [-Inf; -1]);
printf ("%g ", x, lambda.eqlin, lambda.lower); disp ("")
[~, ~, infeasible] = linprog (1, [1; -1], [0; -1]); [x, ~, unbounded] = linprog (1, 1, 0);
printf ("%g ", infeasible, unbounded, isempty (x)); disp ("")
try, linprog ([1; 1], [1, 2, 3], 1); catch e, disp (e.message); end

%% quadprog
[x, fval, flag, ~, lambda] = quadprog (2 * eye (2), [0; 0], [], [], [1, 1], 4, [3; -Inf]);
printf ("%.4f ", x, fval, flag, lambda.eqlin, lambda.lower); disp ("")
printf ("%.4f\n", quadprog (2, -6));

%% fmincon
[x, fval, flag] = fmincon (@(x) sum (x), [1, 0], [], [], [], [], [], [], @(x) deal (sumsq (x) - 2, []));
printf ("%.4f ", x, fval, rows (x), flag > 0); disp ("")
options = optimoptions ("fmincon", "SpecifyObjectiveGradient", true);
printf ("%.4f ", fmincon (@(x) deal (sumsq (x), 2 * x), [5; 5], [-1, 0], -3, [1, 1], 4, [], [], [], options)); disp ("")
