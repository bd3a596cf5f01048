% x = sqp (x0, phi)
% [x, obj, info, iter, nf, lambda] = sqp (x0, phi, g, h, lb, ub, maxiter, tol)
%
% Minimise phi (x) subject to g (x) = 0, h (x) >= 0 and lb <= x <= ub, by sequential quadratic
% programming. Any of the constraints may be []. A function may be a cell that also holds its
% derivative, and for phi its Hessian. info is 101 on success, 103 if maxiter (100) was reached and
% 104 if the step became too small.
% >> sqp (0, @(x) (x - 2) ^ 2, [], @(x) 1.5 - x)
% ans = 1.5000
function [x, obj, info, iter, nf, lambda] = sqp (x0, phi, varargin)
  if (nargin < 2 || nargin == 5 || nargin > 8)
    print_usage ();
  end
  varargin(end + 1:6) = {[]};
  [g, h, lb, ub, maxiter, tol] = varargin{:};
  maxiter = [maxiter, 100](1);
  tol = [tol, sqrt(eps)](1);
  n = numel (x0);
  shape = size (x0);
  [phi, phi_slope, phi_bend] = with_derivatives (phi, shape);
  [g, g_slope] = with_derivatives (g, shape);
  [h, h_slope] = with_derivatives (h, shape);
  bounds = -Inf (n, 2);
  if (! isempty (lb))
    bounds(:, 1) = lb;
  end
  if (! isempty (ub))
    bounds(:, 2) = -ub;
  end
  if (any (bounds(:, 1) > -bounds(:, 2)))
    error ("sqp: upper bound smaller than lower bound");
  end
  is_bound = isfinite (bounds(:));
  sides = full ([eye(n); -eye(n)])(is_bound, :);
  bounds = bounds(is_bound)(:);
  inequalities = @(x) [h(x); sides * x - bounds];
  violation = @(x) sum (abs (g (x))) + sum (max (-inequalities (x), 0));
  slopes = @(x) [reshape(g_slope (x), [], n); reshape(h_slope (x), [], n); sides];

  x = x0(:);
  obj = phi (x);
  c = phi_slope (x)(:);
  N = slopes (x);
  B = full (eye (n));
  [nf, info, penalty, lambda] = deal (1, 103, 0, zeros (rows (N), 1));
  for iter = 1:maxiter
    if (! isempty (phi_bend))
      B = phi_bend (x);
    end
    [ce, ci] = deal (g (x), inequalities (x));
    m = numel (ce);
    % Where the linearised constraints contradict each other, ask for less of the way to them.
    for share = [1, 0.5, 0.1, 0.01, 0]
      [p, ~, outcome, multipliers] = qp (zeros (n, 1), B, c, N(1:m, :), -share * ce, [], [],
                                         -max (ci, share * ci), N(m + 1:end, :), []);
      if (outcome.info != 6)
        break;
      end
    end
    if (outcome.info < 2)
      lambda = multipliers;
    end
    if (max ([norm(c - N' * lambda), violation(x), norm(lambda .* [ce; ci])]) < tol)
      info = 101;
      break;
    end

    largest = norm (lambda, Inf) + sqrt (eps);
    penalty = max (1.1 * largest, (penalty + largest) / 2);
    merit = obj + penalty * violation (x);
    descent = min (c' * p - share * penalty * violation (x), 0);
    for attempt = 1:40
      next_obj = phi (x + p);
      nf++;
      if (next_obj + penalty * violation (x + p) <= merit + 1e-4 * descent)
        break;
      end
      p /= 2;
      descent /= 2;
    end
    x += p;
    obj = next_obj;
    if (norm (p) < tol * norm (x) || ! any (p))
      info = 104;
      break;
    end

    % Powell's damping keeps the BFGS update positive definite.
    before = c - N' * lambda;
    c = phi_slope (x)(:);
    N = slopes (x);
    change = c - N' * lambda - before;
    image = B * p;
    bend = p' * image;
    if (p' * change < 0.2 * bend)
      change = image + 0.8 * bend / (bend - p' * change) * (change - image);
    end
    B += change * change' / (p' * change) - image * image' / bend;
  end
  x = reshape (x, shape);
end

function [f, slope, bend] = with_derivatives (given, shape)
  bend = [];
  if (isempty (given))
    f = slope = @(x) zeros (0, 1);
    return;
  elseif (! iscell (given))
    given = {given};
  end
  given = cellfun (@(f) __solver_setup__ ("sqp", f, []), given, "UniformOutput", false);
  f = @(x) given{1} (reshape (x, shape))(:);
  slope = @(x) __jacobian__ (f, x, [], []);
  if (numel (given) > 1)
    slope = @(x) given{2} (reshape (x, shape));
  end
  if (numel (given) > 2)
    bend = @(x) given{3} (reshape (x, shape));
  end
end
