% x = fmincon (f, x0, A, b, Aeq, beq, lb, ub, nonlinear, options)
% [x, fval, exitflag, output] = fmincon (...)
%
% A local minimum of f near x0 subject to A * x <= b, Aeq * x = beq and lb <= x <= ub, with sqp.
% [c, ceq] = nonlinear (x) adds the constraints c <= 0 and ceq = 0. Anything after x0 may be [] or
% left out. The options are MaxIter and GradObj. exitflag is 1 at a minimum, 2 if the step became
% too small, 0 if MaxIter was reached and -2 if x does not meet the constraints.
% >> fmincon (@(x) (x - 2) ^ 2, 0, 1, 1.5)
% ans = 1.5000
function [x, fval, exitflag, output] = fmincon (f, x0, varargin)
  if (nargin < 2 || nargin > 10)
    print_usage ();
  end
  varargin(end + 1:8) = {[]};
  [A, b, Aeq, beq, lb, ub] = __linear_constraints__ ("fmincon", numel (x0), varargin);
  [f, options] = __solver_setup__ ("fmincon", f, varargin{8});
  if (strcmpi (options.GradObj, "on") || isequal (options.GradObj, true))
    f = {@(x) nthargout(1, 2, f, x), @(x) nthargout(2, f, x)};
  end
  nonlinear = @(side, x) [];
  if (! isempty (varargin{7}))
    nonlinear = @(side, x) nthargout (side, 2, varargin{7}, x)(:);
  end
  zero = @(x) [Aeq * x(:) - beq; nonlinear(2, x)];
  positive = @(x) [b - A * x(:); -nonlinear(1, x)];
  x0(:) = min (max (x0(:), lb), ub);
  [x, fval, info, iterations, calls] = sqp (x0, f, zero, positive, lb, ub, options.MaxIter);
  violation = max ([0; abs(zero (x)); -positive(x)]);
  exitflag = merge (violation > 1e-6, -2, [1, NaN, 0, 2](info - 100));
  output = struct ("iterations", iterations, "funcCount", calls, "constrviolation", violation,
                   "algorithm", "sqp");
end
