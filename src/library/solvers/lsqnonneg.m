% x = lsqnonneg (C, d)
% [x, resnorm, residual, info, output, lambda] = lsqnonneg (C, d, x0, options)
%
% Minimise norm (C * x - d) with x >= 0, by Lawson and Hanson's active-set method. resnorm is the
% squared norm of the residual d - C * x. info is 0 if MaxIter (see optimset) was reached.
% >> lsqnonneg ([1 0; 0 1], [2; -1])(2)
% ans = 0
function [x, resnorm, residual, info, output, lambda] = lsqnonneg (C, d, x, options)
  if (nargin < 2)
    print_usage ();
  elseif (nargin == 3 && isstruct (x))
    [x, options] = deal ([], x);
  elseif (nargin < 4)
    options = [];
  end
  if (nargin < 3 || isempty (x))
    x = zeros (columns (C), 1);
  end
  if (numel (x) != columns (C))
    error ("lsqnonneg: X0 must have one element for each column of C");
  end
  max_iterations = optimget (options, "MaxIter", 1e5);
  tolerance = optimget (options, "TolX", 10 * eps * norm (C, 1) * max (size (C)) * norm (d, Inf));
  x = max (x(:), 0);
  free = x > 0;
  iterations = 0;

  while (iterations < max_iterations)
    iterations++;
    target = zeros (size (x));
    target(free) = C(:, free) \ d;
    blocked = find (free & target < 0);
    if (! isempty (blocked))
      [share, first] = min (x(blocked) ./ (x(blocked) - target(blocked)));
      x += share * (target - x);
      x(blocked(first)) = 0;
      free(blocked(first)) = false;
      continue;
    end
    x = target;
    pull = C' * (d - C * x);
    pull(free) = 0;
    [strongest, k] = max (pull);
    if (! (strongest > tolerance) || isempty (k))
      break;
    end
    free(k) = true;
  end

  residual = d - C * x;
  resnorm = sumsq (residual);
  info = iterations * (iterations < max_iterations);
  output = struct ("algorithm", "nnls", "iterations", iterations);
  lambda = C' * residual;
  lambda(free) = 0;
end
