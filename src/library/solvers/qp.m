% x = qp (x0, H, q)
% x = qp (x0, H, q, A, b, lb, ub)
% [x, obj, info, lambda] = qp (x0, H, q, A, b, lb, ub, A_lb, A_in, A_ub, options)
%
% Minimise x' * H * x / 2 + x' * q subject to A * x = b, lb <= x <= ub and
% A_lb <= A_in * x <= A_ub, by an active-set method. Any of the constraints may be []. info.info is
% 0 at the minimum, 1 at a local one, 2 if there is no lower bound, 3 if MaxIter was reached and 6
% if the constraints cannot be met. lambda holds the multipliers, those of A first.
% >> qp (0, 2, -4, [], [], 0, 1.5)
% ans = 1.5000
function [x, obj, info, lambda] = qp (x0, H, varargin)
  options = [];
  if (nargin > 2 && isstruct (varargin{end}))
    options = varargin{end};
    varargin(end) = [];
  end
  if (nargin < 2 || ! any (numel (varargin) == [0, 1, 3, 5, 8]))
    print_usage ();
  elseif (! issquare (H))
    error ("qp: H must be a square matrix");
  end
  varargin(end + 1:8) = {[]};
  [q, A, b, lb, ub, A_lb, A_in, A_ub] = varargin{:};
  n = rows (H);
  H = full (H + H') / 2;
  x = column_or_zeros (x0, n, "X0");
  q = column_or_zeros (q, n, "Q");
  A = [zeros(0, n); full(A)];
  b = column_or_zeros (b, rows (A), "B");
  [C, d] = one_sided (full (eye (n)), lb, ub);
  [more_C, more_d] = one_sided ([zeros(0, n); full(A_in)], A_lb, A_ub);
  C = [C; more_C];
  d = [d; more_d];
  limit = optimget (options, "MaxIter", max (200, 5 * (n + rows (C))));
  tolerance = optimget (options, "TolX", sqrt (eps));

  if (! isempty (A))
    x += pinv (A) * (b - A * x);
  end
  shortfall = max ([d - C * x; 0]);
  if (shortfall > 0)
    % Find a feasible point by minimising how far all the inequalities must be relaxed.
    relaxed = active_set ([x; shortfall], zeros (n + 1), [zeros(n, 1); 1], [A, zeros(rows (A), 1)],
                          [C, ones(rows (C), 1); zeros(1, n), 1], [d; 0], 10 * limit);
    x = relaxed(1:n);
  end
  if (any (abs (A * x - b) > tolerance * (1 + abs (b))) || any (d - C * x > tolerance * (1 + abs (d))))
    [lambda, status, iterations] = deal ([], 6, 0);
  else
    [x, lambda, status, iterations] = active_set (x, H, q, A, C, d, limit);
    if (status == 0 && min (eig (H)) < -tolerance * norm (H, 1))
      status = 1;
    end
  end
  obj = x' * H * x / 2 + q' * x;
  info = struct ("solveiter", iterations, "info", status);
end

function v = column_or_zeros (v, n, name)
  if (isempty (v))
    v = zeros (n, 1);
  elseif (numel (v) != n)
    error ("qp: %s has incorrect length", name);
  end
  v = full (v(:));
end

% low <= M * x <= high as C * x >= d, with each row's two sides next to each other.
function [C, d] = one_sided (M, low, high)
  m = rows (M);
  if (! any (numel (low) == [0, m]) || ! any (numel (high) == [0, m]))
    error ("qp: the bounds have incorrect length");
  end
  d = -Inf (2, m);
  d(1, 1:numel (low)) = low;
  d(2, 1:numel (high)) = -high;
  C = kron (M, [1; -1])(d(:) > -Inf, :);
  d = d(d > -Inf)(:);
end

% From a feasible x, keeping A * x as it is and C * x >= d.
function [x, lambda, status, iterations] = active_set (x, H, q, A, C, d, limit)
  active = zeros (0, 1);
  lambda = zeros (rows (A) + rows (C), 1);
  lengths = sqrt (sumsq (C, 2));
  for iterations = 1:limit
    g = H * x + q;
    [direction, reach] = best_direction (H, g, free_directions ([A; C(active, :)]));
    rates = C * direction;
    rates(active) = 0;
    closing = find (rates < -1e-12 * lengths * norm (direction));
    [room, nearest] = min (max (C(closing, :) * x - d(closing), 0) ./ -rates(closing));
    if (! isempty (room) && room < reach)
      x += room * direction;
      active(end + 1, 1) = closing(nearest);
      continue;
    elseif (isinf (reach))
      status = 2;
      return;
    end
    x += direction;
    multipliers = zeros (0, 1);
    if (rows (A) + numel (active) > 0)
      multipliers = pinv ([A; C(active, :)]') * (H * x + q);
    end
    [least, k] = min (multipliers(rows (A) + 1:end) .* lengths(active));
    if (isempty (least) || least >= -1e-12 * (1 + norm (g)))
      lambda([1:rows(A), rows(A) + active']) = multipliers;
      status = 0;
      return;
    end
    active = active([1:k - 1, k + 1:end])(:);
  end
  status = 3;
end

% An orthonormal basis for the steps that keep the constraints M active.
function Z = free_directions (M)
  is_bound = sum (M != 0, 2) == 1;
  is_free = ! any ([M(is_bound, :); zeros(1, columns (M))], 1);
  rest = M(! is_bound, is_free);
  if (isempty (rest))
    basis = full (eye (nnz (is_free)));
  else
    basis = null (rest);
  end
  Z = zeros (columns (M), columns (basis));
  Z(is_free, :) = basis;
end

% Within the span of Z: the step to the minimum, or a direction that descends without end.
function [direction, reach] = best_direction (H, g, Z)
  [direction, reach] = deal (zeros (size (g)), 1);
  if (isempty (Z))
    return;
  end
  reduced = Z' * H * Z;
  [R, is_indefinite] = chol ((reduced + reduced') / 2);
  if (! is_indefinite && min (diag (R)) ^ 2 > 1e-8 * norm (H, 1) && rcond (R) > 1e-4)
    direction = -Z * (R \ (R' \ (Z' * g)));
    return;
  end
  [V, curvatures] = eig ((reduced + reduced') / 2, "vector");
  V = Z * V;
  slopes = V' * g;
  noise = 1e-13 * norm (H, 1);
  is_flat = curvatures <= noise;
  if (curvatures(1) < -noise)
    [direction, reach] = deal (V(:, 1) * merge (slopes(1) > 0, -1, 1), Inf);
  elseif (norm (slopes .* is_flat) > 1e-11 * max (norm (g), 1))
    [direction, reach] = deal (-V * (slopes .* is_flat), Inf);
  else
    curvatures(is_flat) = Inf;
    direction = -V * (slopes ./ curvatures);
  end
end
