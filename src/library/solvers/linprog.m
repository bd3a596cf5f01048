% x = linprog (f, A, b, Aeq, beq, lb, ub)
% [x, fval, exitflag, output, lambda] = linprog (...)
%
% Minimise f' * x subject to A * x <= b, Aeq * x = beq and lb <= x <= ub, with glpk. Any of the
% constraints may be [] or left out. exitflag is 1 at the minimum, -2 if no x is feasible and -3 if
% there is no lower bound; x is then empty. lambda has the multipliers ineqlin, eqlin, lower and
% upper. A starting point and options may follow, and have no effect.
% >> [~, fval] = linprog ([-1; -2], [1, 1], 4, [], [], [0; 0])
% fval = -8
function [x, fval, exitflag, output, lambda] = linprog (f, varargin)
  if (nargin < 3 || nargin > 9)
    print_usage ();
  end
  [A, b, Aeq, beq, lb, ub] = __linear_constraints__ ("linprog", numel (f), varargin);
  kinds = [repmat("U", 1, numel (b)), repmat("S", 1, numel (beq))];
  [x, fval, errnum, extra] = glpk (f, [A; Aeq], [b; beq], lb, ub, kinds, [], 1, struct ("msglev", 0));
  output.algorithm = "simplex";
  if (errnum)
    [x, fval, lambda] = deal ([]);
    exitflag = merge (errnum == 10, -2, -3);
    return;
  end
  exitflag = 1;
  prices = 0 - extra.lambda;
  lambda = struct ("lower", max (extra.redcosts, 0), "upper", max (0 - extra.redcosts, 0),
                   "eqlin", prices(numel (b) + 1:end)(:), "ineqlin", prices(1:numel (b))(:));
end
