% x = fminunc (f, x0)
% [x, fval, info, output, gradient, hessian] = fminunc (f, x0, options, extra...)
%
% A local minimum of a smooth function near x0, by the BFGS method in a trust region. With the
% option GradObj "on", f returns its gradient as a second result. Other options (see optimset) are
% TolX, TolFun, MaxIter, MaxFunEvals, TypicalX, FinDiffType, FunValCheck and OutputFcn. info is 1
% if the gradient is small, 2 if the step is, 3 if the gain is, 0 at a limit, -1 if OutputFcn
% stopped the search, and -3 if no step helps. hessian is the method's estimate.
% >> fminunc (@(x) (x - 0.5) ^ 2 + 1, 3)
% ans = 0.5000
function [x, fval, info, output, g, hessian] = fminunc (f, x0, options = [], varargin)
  if (nargin < 2)
    print_usage ();
  end
  [f, options] = __solver_setup__ ("fminunc", f, options);
  n = numel (x0);
  shape = size (x0);
  problem.f = @(x) f (reshape (x, shape), varargin{:});
  problem.has_gradient = strcmpi (options.GradObj, "on") || isequal (options.GradObj, true);
  problem.is_central = strcmpi (options.FinDiffType, "central");
  problem.typical = options.TypicalX;
  problem.checks = strcmpi (options.FunValCheck, "on");
  problem.needs_both = false;
  max_count = [options.MaxFunEvals, 100 * n](1);
  watch = @(x, state, values) options.OutputFcn (reshape (x, shape), values, state, varargin{:});
  is_watched = ! isempty (options.OutputFcn);

  x = x0(:);
  try
    fval = value_at (problem, x);
  catch failure
    % A function such as @(x) deal (value, gradient) cannot give its value alone.
    if (! problem.has_gradient)
      rethrow (failure);
    end
    problem.needs_both = true;
    fval = value_at (problem, x);
  end
  % The Hessian is L * L', where L = I + P * W' and inv (L) = I + U * Z'. These grow by a column
  % with each step, so that many unknowns do not take a square matrix.
  P = W = U = Z = zeros (n, 0);
  % The constants from here on are fitted to the points that Octave is seen to try.
  radius = 0.1 * max (norm (x), 1);
  iterations = 1;
  count = successes = agreed = 0;
  step = zeros (n, 1);
  info = 0 - (is_watched && watch (x, "init", progress (iterations, count, fval, step)));

  while (! info && iterations < options.MaxIter && count < max_count)
    [new_g, calls] = gradient_at (problem, x, fval);
    count += calls;
    if (successes > 0)
      w = step + W * (P' * step);
      curvature = sumsq (w);
      expected = w + P * (W' * w);
      % Powell's damping keeps the Hessian positive definite.
      change = new_g - g;
      weight = 0.8 / max (1 - step' * change / curvature, 0.8);
      change = weight * change + (1 - weight) * expected;
      change /= sqrt (step' * change);
      w /= sqrt (curvature);
      u = change + U * (Z' * change) - w;
      if (isreal (u) && all (isfinite (u)))
        P = [P, change - expected / sqrt(curvature)];
        W = [W, w];
        Z = [Z, w + Z * (U' * w)];
        U = [U, -u / (1 + w' * u)];
      end
    end
    g = new_g;
    if (norm (g) <= options.TolFun * n * norm (x))
      info = 1;
      break;
    elseif (count >= max_count)
      break;
    end
    half = g + U * (Z' * g);
    newton = -(half + Z * (U' * half));
    cauchy = -g * (norm (g) / norm (g + W * (P' * g))) ^ 2;

    shrink = 0.5;
    do
      step = __dogleg__ (newton, cauchy, 1, radius);
      distance = norm (step);
      if (iterations == 1)
        radius = min (radius, distance);
      end
      trial = value_at (problem, x + step);
      count++;
      hoped = fval + g' * step + sumsq (step + W * (P' * step)) / 2;
      gain = relative_gain (fval, trial);
      agreement = merge (gain > 0 && hoped < fval, gain / relative_gain (fval, hoped), 0);
      if (agreement < min (max (0.1, 0.8 * agreed), 0.9))
        radius *= shrink;
        shrink ^= 1.4142;
        if (! (radius > 10 * eps (class (x)) * norm (x)))
          info = -3;
          break;
        end
      else
        agreed = agreement;
        if (abs (1 - agreement) <= 0.1)
          radius = 1.4142 * distance;
        elseif (agreement >= 0.5)
          radius = max (radius, 1.4142 * distance);
        end
      end
      iterations++;
      has_moved = agreement >= 1e-4;
      if (has_moved)
        x += step;
        fval = trial;
        successes++;
      end
      if (is_watched && watch (x, "iter", progress (iterations, count, fval, step)))
        info = -1;
      elseif (has_moved && distance <= options.TolX * norm (x))
        info = 2;
      elseif (has_moved && gain < options.TolFun)
        info = 3;
      end
    until (has_moved || info || iterations > options.MaxIter || count >= max_count)
  end

  output = struct ("iterations", iterations, "successful", successes, "funcCount", count);
  if (nargout > 4)
    g = reshape (gradient_at (problem, x, fval), shape);
  end
  if (nargout > 5)
    L = eye (n) + P * W';
    hessian = L * L';
  end
  x = reshape (x, shape);
end

function gain = relative_gain (old, new)
  gain = (old - new) / (abs (old) + abs (new));
end

% MATLAB says "iteration" where Octave says "iter".
function values = progress (iterations, count, fval, step)
  values = struct ("iter", iterations, "funccount", count, "fval", fval, "searchdirection", step,
                   "iteration", iterations);
end

function value = value_at (problem, x)
  if (problem.needs_both)
    [value, ~] = problem.f (x);
  else
    value = problem.f (x);
  end
  if (! isscalar (value))
    error ("fminunc: the function must return one number");
  elseif (problem.checks && (isnan (value) || ! isreal (value)))
    error ("Octave:fminunc:isnan", "fminunc: NaN or non-real value encountered");
  elseif (! isreal (value))
    value = NaN;
  end
end

function [g, calls] = gradient_at (problem, x, value)
  if (problem.has_gradient)
    [~, g] = problem.f (x);
    calls = 1;
  else
    g = __jacobian__ (problem.f, x, value(! problem.is_central), problem.typical);
    calls = numel (x) * (1 + problem.is_central);
  end
  g = g(:);
end
