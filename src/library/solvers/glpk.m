% [x, f, errnum, extra] = glpk (c, A, b)
% [x, f, errnum, extra] = glpk (c, A, b, lb, ub, ctype, vartype, sense, param)
%
% Minimise c' * x, or maximise it if sense is -1, for lb (0) <= x <= ub. ctype has a letter for each
% row of A * x against b: "U" or "D" for at most, "L" for at least, "S" (the default) for equal
% and "F" for free. vartype has "I" for each whole variable and "C" for the others. errnum is 10 if
% no x is feasible and 11 if f has no bound. extra has the status (5 for optimal) and, without
% whole variables, the multipliers lambda and the reduced costs. The method is a dense simplex with
% branch and bound; of param only msglev is used.
% >> [~, f] = glpk ([1; 2], [1 1], 4, [], [], "U", "CC", -1)
% f = 8
function [x, f, errnum, extra] = glpk (c, A, b, lb = [], ub = [], ctype = [], vartype = [],
                                       sense = 1, param = struct ())
  if (nargin < 3)
    print_usage ();
  end
  [c, A, b] = deal (full (double (c(:))), full (double (A)), full (double (b(:))));
  [m, n] = deal (numel (b), numel (c));
  if (! isequal (size (A), [m, n]) || ! isreal ([c; A(:); b]) || ! all (isfinite ([c; A(:); b])))
    error ("glpk: A must be a finite real %d by %d matrix, and C and B finite real vectors", m, n);
  end
  lb = given (lb, 0, n, "LB");
  ub = given (ub, Inf, n, "UB");
  ctype = upper (given (ctype, "S", m, "CTYPE"));
  vartype = upper (given (vartype, "C", n, "VARTYPE"));
  sense = 1 - 2 * (given (sense, 1, 1, "SENSE") < 0);
  if (! all (ismember (ctype, "FUSLD")))
    error ("glpk: CTYPE must contain only F, U, S, L, or D");
  elseif (! all (ismember (vartype, "CI")))
    error ("glpk: VARTYPE must contain only C or I");
  end
  kept = ctype != "F";
  slack = (ctype == "U" | ctype == "D") - (ctype == "L");
  relax = @(lb, ub) relaxed (sense * c, A(kept, :), b(kept), slack(kept), lb, ub);
  is_whole = vartype == "I";
  [x, errnum, prices] = relax (lb, ub);
  status = merge (errnum, -1, 5);
  if (any (is_whole) && ! errnum)
    x = branch_and_bound (relax, sense * c, is_whole, lb, ub);
    status = merge (any (isna (x)), 4, 5);
  end
  f = merge (status == 5, c' * x, NA);
  if (! any (is_whole))
    extra.lambda = merge (errnum, NA, 0) * ones (m, 1);
    extra.lambda(kept) = sense * prices + 0;
    extra.redcosts = cleaned (c - A' * extra.lambda, norm (c, Inf));
    if (errnum && ! (isfield (param, "msglev") && param.msglev == 0))
      disp ("glp_simplex: unable to recover undefined or non-optimal solution");
    end
  end
  extra.time = 0;
  extra.status = status;
end

function v = given (v, usual, n, name)
  if (isempty (v))
    v = repmat (usual, n, 1);
  elseif (numel (v) != n || any (isnan (v)))
    error ("glpk: %s must have %d elements", name, n);
  end
  v = v(:);
end

function v = cleaned (v, scale)
  v(abs (v) <= 1e-12 * scale) = 0;
end

function best = branch_and_bound (relax, c, is_whole, lb, ub)
  [best, least] = deal (NA (size (c)), Inf);
  open = {[lb, ub]};
  while (! isempty (open))
    box = open{end};
    open(end) = [];
    [x, errnum] = relax (box(:, 1), box(:, 2));
    if (errnum || c' * x >= least - 1e-9 * abs (c' * x))
      continue;
    end
    [gap, k] = max (abs (x - round (x)) .* is_whole);
    if (gap < 1e-7)
      x(is_whole) = round (x(is_whole)) + 0;
      [best, least] = deal (x, c' * x);
    else
      sides = {box, box};
      sides{1}(k, 2) = floor (x(k));
      sides{2}(k, 1) = ceil (x(k));
      % The nearer side is tried first.
      open(end + (1:2)) = circshift (sides, double (x(k) > round (x(k))), 2);
    end
  end
end

% Solves the problem without whole variables, as x = origin + basis * y with y >= 0.
function [x, errnum, prices] = relaxed (c, A, b, slack, lb, ub)
  [has_lower, has_upper] = deal (isfinite (lb), isfinite (ub));
  origin = merge (has_lower, lb, merge (has_upper, ub, 0));
  unit = full (eye (numel (c)));
  basis = [unit(:, has_lower | ! has_upper), -unit(:, ! has_lower)];
  is_boxed = has_lower & has_upper;
  limits = [A; unit(is_boxed, :)];
  room = [b; ub(is_boxed)] - limits * origin;
  slack = [slack; ones(nnz (is_boxed), 1)];
  % Rows of like size make one tolerance do for all.
  scale = (1 - 2 * (room < 0)) ./ pow2 (nextpow2 (max (abs (limits), [], 2)));
  slacks = full (diag (slack .* sign (scale)))(:, slack != 0);
  cost = [basis' * c; zeros(columns (slacks), 1)];
  [y, errnum, prices] = simplex (cost, [scale .* limits * basis, slacks], scale .* room);
  x = origin + basis * y(1:columns (basis));
  prices = (scale .* prices)(1:numel (b));
  if (errnum)
    x(:) = prices(:) = NA;
  end
end

% Minimises c' * y for A * y = b >= 0 and y >= 0, in two phases. The tableau's last two rows are the
% reduced costs of c and of the artificial variables.
function [y, errnum, prices] = simplex (c, A, b)
  [m, n] = size (A);
  % A row starts from a column that is 1 there and 0 elsewhere, at no cost, if there is one.
  basic = n + (1:m)';
  [row, col] = find (A == 1 & sum (A != 0, 1) == 1 & c' == 0);
  basic(row) = col;
  rest = double (basic' > n);
  tableau = [A, eye(m), b; c', zeros(1, m + 1); -rest * A, zeros(1, m), -rest * b];
  [tableau, basic] = descend (tableau, basic, m + 2, n, 1);
  [y, prices, errnum] = deal (zeros (n + m, 1), zeros (m, 1), 10);
  if (-tableau(end, end) > 1e-9 * max (1, sum (b)))
    return;
  end
  for row = find (basic > n)'
    [size_, col] = max (abs (tableau(row, 1:n)));
    if (size_ > 1e-9)
      tableau = pivot (tableau, row, col);
      basic(row) = col;
    end
  end
  [tableau, basic, errnum] = descend (tableau, basic, m + 1, n, norm (c, Inf));
  % Solving afresh sheds the rounding errors of all the steps.
  square = [A, eye(m)](:, basic);
  warning ("off", "Octave:nearly-singular-matrix", "local");
  y(basic) = max (square \ b, 0);
  y = cleaned (y, 1e-3 * norm (y, Inf));
  prices = cleaned (square' \ [c; zeros(m, 1)](basic), 1e-3 * norm (c, Inf));
end

function [tableau, basic, errnum] = descend (tableau, basic, goal, n, scale)
  [errnum, stalls, m] = deal (0, 0, numel (basic));
  while (true)
    costs = tableau(goal, 1:n);
    col = find (costs < -1e-10 * scale, 1);
    if (isempty (col))
      return;
    elseif (stalls < 20)
      % Steepest descent, until it stalls; the first candidate (Bland's rule) cannot cycle.
      [~, col] = min (costs);
    end
    blocking = find (tableau(1:m, col) > 1e-9);
    if (isempty (blocking))
      errnum = 11;
      return;
    end
    ratios = max (tableau(blocking, end), 0) ./ tableau(blocking, col);
    blocking = blocking(ratios <= min (ratios) * (1 + 1e-12));
    [~, k] = min (merge (stalls < 20, -tableau(blocking, col), basic(blocking)));
    stalls = (stalls + 1) * (min (ratios) < 1e-12);
    tableau = pivot (tableau, blocking(k), col);
    basic(blocking(k)) = col;
  end
end

function tableau = pivot (tableau, row, col)
  scaled = tableau(row, :) / tableau(row, col);
  changed = find (scaled);
  tableau(:, changed) -= tableau(:, col) .* scaled(changed);
  tableau(row, :) = scaled;
end
