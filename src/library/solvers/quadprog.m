% x = quadprog (H, f, A, b, Aeq, beq, lb, ub, x0, options)
% [x, fval, exitflag, output, lambda] = quadprog (...)
%
% Minimise x' * H * x / 2 + f' * x subject to A * x <= b, Aeq * x = beq and lb <= x <= ub, with qp.
% Anything after f may be [] or left out. exitflag is 1 at a minimum, 0 if MaxIter was reached, -2
% if no x is feasible and -3 if there is no lower bound. lambda is as for linprog.
% >> quadprog (2, -4, 1, 1.5)
% ans = 1.5000
function [x, fval, exitflag, output, lambda] = quadprog (H, f, varargin)
  if (nargin < 2 || nargin > 10)
    print_usage ();
  end
  n = rows (H);
  varargin(end + 1:8) = {[]};
  [A, b, Aeq, beq, lb, ub] = __linear_constraints__ ("quadprog", n, varargin);
  [~, options] = __solver_setup__ ("quadprog", @qp, varargin{8});
  [x, fval, info, prices] = qp (varargin{7}, H, f, Aeq, beq, [], [], [], [A; -eye(n); eye(n)],
                                [b; -lb; ub], options);
  exitflag = [1, 1, -3, 0, NaN, NaN, -2](info.info + 1);
  output = struct ("algorithm", "active-set", "iterations", info.solveiter);
  lambda = [];
  if (exitflag == 1)
    % qp leaves out the sides that have no limit.
    sides = zeros (numel (b) + 2 * n, 1);
    sides([b; -lb; ub] < Inf) = prices(numel (beq) + 1:end);
    sides = mat2cell (sides, [numel(b), n, n]);
    lambda = struct ("lower", sides{2}, "upper", sides{3}, "eqlin", 0 - prices(1:numel (beq))(:),
                     "ineqlin", sides{1});
  end
end
