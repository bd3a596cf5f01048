% [A, b, Aeq, beq, lb, ub] = __linear_constraints__ (solver, n, given)
%
% The constraints of linprog and its kin on n unknowns, from the cell array of those given.
% >> nthargout (6, @__linear_constraints__, "linprog", 1, {})
% ans = Inf
function [A, b, Aeq, beq, lb, ub] = __linear_constraints__ (solver, n, given)
  given(end + 1:6) = {[]};
  [A, b] = system_of (solver, n, given{1:2});
  [Aeq, beq] = system_of (solver, n, given{3:4});
  if (numel (given{5}) > n || numel (given{6}) > n)
    error ("%s: LB and UB must have at most %d elements", solver, n);
  end
  lb = postpad (given{5}(:), n, -Inf, 1);
  ub = postpad (given{6}(:), n, Inf, 1);
end

function [A, b] = system_of (solver, n, A, b)
  if (isempty (A))
    A = zeros (0, n);
  end
  if (! isequal (size (A), [numel(b), n]))
    error ("%s: a constraint matrix must have %d columns, and a row for each limit", solver, n);
  end
  [A, b] = deal (full (A), full (b(:)));
end
