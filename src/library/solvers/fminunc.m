% x = fminunc (f, x0)
% [x, fval, info, output, gradient, hessian] = fminunc (f, x0, options, extra...)
%
% A local minimum of a smooth function near x0, by the BFGS method with a line search. With the
% option GradObj "on", f returns its gradient as a second result. Other options (see optimset) are
% TolX, TolFun, MaxIter, MaxFunEvals, TypicalX, FunValCheck, OutputFcn and Display. info is 1 if
% the gradient is small, 2 if the step is, 3 if the gain is, 0 at a limit, -1 if OutputFcn stopped
% the search, and -3 if no step helps.
% >> fminunc (@(x) (x - 0.5) ^ 2 + 1, 3)
% ans = 0.5000
function [x, fval, info, output, g, hessian] = fminunc (f, x0, options, varargin)
  if (nargin < 2)
    print_usage ();
  elseif (nargin < 3)
    options = [];
  end
  [f, options] = __solver_setup__ ("fminunc", f, options);
  n = numel (x0);
  shape = size (x0);
  problem.f = @(x) f (reshape (x, shape), varargin{:});
  problem.has_gradient = strcmpi (options.GradObj, "on") || isequal (options.GradObj, true);
  problem.typical = options.TypicalX;
  problem.checks = strcmpi (options.FunValCheck, "on");
  max_count = [options.MaxFunEvals, Inf](1);

  x = x0(:);
  [fval, g, count] = evaluate (problem, x, Inf);
  if (! isfinite (fval))
    error ("fminunc: the function is not finite at the starting point");
  end
  % The steps and the changes of the gradient; the inverse Hessian is never formed.
  S = Y = zeros (n, 0);
  memory = min (max (3 * n, 10), 40);
  iterations = info = calm = 0;

  while (iterations < options.MaxIter && count < max_count)
    if (strcmpi (options.Display, "iter"))
      printf ("Iter. %3d,  nf = %4d,  f = %.6e,  gradient = %.2e\n", iterations, count, fval, norm (g));
    end
    if (! isempty (options.OutputFcn)
        && options.OutputFcn (reshape (x, shape),
                              struct ("iteration", iterations, "funccount", count, "fval", fval),
                              merge (iterations == 0, "init", "iter"), varargin{:}))
      info = -1;
      break;
    elseif (norm (g .* max (abs (x), 1), Inf) <= 1e-3 * options.TolFun * min (abs (fval) + 1e-3, 1e3))
      info = 1;
      break;
    end
    direction = descent (g, S, Y);
    [step, next_fval, next_g, calls] = line_search (problem, x, fval, g, direction);
    count += calls;
    iterations++;
    if (! any (step))
      if (isempty (S))
        info = merge (norm (g, Inf) <= 1e-4 * max (abs (fval), 1), 2, -3);
        break;
      end
      S = Y = zeros (n, 0);
      continue;
    end
    change = next_g - g;
    if (step' * change > 1e-12 * norm (step) * norm (change))
      S = [S(:, max (end - memory + 2, 1):end), step];
      Y = [Y(:, max (end - memory + 2, 1):end), change];
    end
    is_short = norm (step) <= options.TolX * norm (x);
    is_flat = fval - next_fval <= 1e-2 * options.TolFun * abs (fval);
    x += step;
    fval = next_fval;
    g = next_g;
    % One poor step may only mean that the curvature is not known yet.
    calm = (calm + 1) * (is_short || is_flat);
    if (calm >= 3)
      info = merge (norm (g, Inf) <= options.TolFun, 1, 3 - is_short);
      break;
    end
  end

  output = struct ("iterations", iterations + 1, "successful", iterations, "funcCount", count);
  if (nargout > 5)
    hessian = __jacobian__ (@(x) nthargout (2, 3, @evaluate, problem, x, Inf), x, [], problem.typical);
    hessian = (hessian + hessian') / 2;
  end
  x = reshape (x, shape);
  g = reshape (g, shape);
end

% The gradient is estimated only if the value is below the ceiling.
function [value, g, count] = evaluate (problem, x, ceiling)
  count = 1;
  g = [];
  if (problem.has_gradient)
    [value, g] = problem.f (x);
  else
    value = problem.f (x);
  end
  if (! isscalar (value))
    error ("fminunc: the function must return one number");
  elseif (problem.checks && (isnan (value) || ! isreal (value)))
    error ("Octave:fminunc:isnan", "fminunc: NaN or non-real value encountered");
  elseif (! isreal (value))
    value = NaN;
  elseif (! problem.has_gradient && value <= ceiling)
    g = __jacobian__ (problem.f, x, [], problem.typical);
    count += 2 * numel (x);
  end
  g = g(:);
end

% The compact form of the BFGS updates, by Byrd, Nocedal and Schnabel.
function direction = descent (g, S, Y)
  if (isempty (S))
    direction = -g / max (norm (g), realmin);
    return;
  end
  products = S' * Y;
  curvatures = diag (products);
  scale = curvatures(end) / sumsq (Y(:, end));
  weights = 1 ./ sqrt (curvatures);
  [inverse, ~] = inv (weights .* triu (products) .* weights');
  inverse = weights .* inverse .* weights';
  first = inverse * (S' * g);
  rest = scale * (g - Y * first);
  direction = -rest - S * (inverse' * (curvatures .* first - Y' * rest));
end

% A step that meets Wolfe's conditions, or at least lowers the value, or else zeros.
function [step, value, g, count] = line_search (problem, x, start_value, start_g, direction)
  slope = start_g' * direction;
  [step, value, g] = deal (zeros (size (x)), start_value, start_g);
  [low, high, t, count] = deal (0, Inf, 1, 0);
  for attempt = 1:50 * (slope < 0)
    ceiling = start_value + 1e-4 * t * slope;
    [trial_value, trial_g, calls] = evaluate (problem, x + t * direction, ceiling);
    count += calls;
    if (trial_value <= ceiling && trial_value < value && all (isfinite (trial_g)))
      [step, value, g, low] = deal (t * direction, trial_value, trial_g, t);
      if (g' * direction >= 0.9 * slope)
        return;
      end
    else
      high = t;
    end
    if (isinf (high))
      t *= 4;
    elseif (low > 0)
      t = (low + high) / 2;
    else
      parabola = -slope * t ^ 2 / (2 * (trial_value - start_value - slope * t));
      t = min (max (parabola, t / 10), t / 2);
    end
    if (-slope * (high - low) <= eps * abs (start_value))
      return;
    end
  end
end
