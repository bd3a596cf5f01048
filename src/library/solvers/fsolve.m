% x = fsolve (f, x0)
% [x, fval, info, output, jacobian] = fsolve (f, x0, options, extra...)
%
% Solve the equations f (x) = 0 from x0, or with more equations than unknowns minimise their sum
% of squares, by Powell's dogleg method. With the option Jacobian "on", f returns its derivatives
% as a second result. Other options (see optimset) are TolX, TolFun, MaxIter, MaxFunEvals,
% FinDiffType, TypicalX, AutoScaling, FunValCheck, OutputFcn and Display. info is 1 if the residual
% is small, 2 if the step is, 3 if the gain is, 0 at a limit, -1 if OutputFcn stopped the search,
% and -2 or -3 if it is stuck at a point that is no solution.
% >> fsolve (@(x) x ^ 3 - 2, 1)
% ans = 1.2599
function [x, fval, info, output, J] = fsolve (f, x0, options = [], varargin)
  if (nargin < 2)
    print_usage ();
  end
  [f, options] = __solver_setup__ ("fsolve", f, options);
  n = numel (x0);
  shape = size (x0);
  equations = @(x) f (reshape (x, shape), varargin{:});
  has_jacobian = strcmpi (options.Jacobian, "on") || isequal (options.GradObj, true);
  max_count = [options.MaxFunEvals, 200 * (n + 1)](1);
  warning ("off", "Octave:singular-matrix", "local");
  warning ("off", "Octave:nearly-singular-matrix", "local");

  x = x0(:);
  fval = equations (x);
  residual = norm (fval(:));
  [count, iterations, successes, info, is_fresh, scale] = deal (1, 1, 0, 0, true, ones (n, 1));
  radius = max (norm (x), 1);

  while (iterations <= options.MaxIter && count < max_count)
    if (strcmpi (options.FunValCheck, "on") && ! isfinite (residual))
      error ("Octave:fsolve:isnan", "fsolve: NaN or Inf value encountered");
    end
    if (is_fresh)
      if (has_jacobian)
        [~, J] = equations (x);
        count++;
      else
        is_central = strcmpi (options.FinDiffType, "central");
        J = __jacobian__ (equations, x, merge (is_central, [], fval), options.TypicalX);
        count += n * (1 + is_central);
      end
      if (strcmpi (options.AutoScaling, "on"))
        scale = max (full (norm (J, "columns"))', eps);
      end
      newton = -(J \ fval(:));
      downhill = -(J' * fval(:)) ./ scale .^ 2;
    end
    if (strcmpi (options.Display, "iter"))
      printf ("Iter. %3d,  nf = %4d,  residual = %.6e\n", iterations, count, residual);
    end
    if (! isempty (options.OutputFcn)
        && options.OutputFcn (reshape (x, shape),
                              struct ("iteration", iterations, "funccount", count, "fval", residual),
                              "iter", varargin{:}))
      info = -1;
      break;
    elseif (residual == 0 || (residual <= options.TolFun
                              && norm (newton) <= 1e-3 * options.TolX * max (norm (x), 1e-3)))
      info = 1;
      break;
    elseif (! (norm (downhill) > 0))
      info = -2;
      break;
    end

    cauchy = downhill * (norm (scale .* downhill) / norm (J * downhill)) ^ 2;
    step = __dogleg__ (newton, cauchy, scale, radius);
    trial = equations (x + step);
    count++;
    iterations++;
    gain = 1 - (norm (trial(:)) / residual) ^ 2;
    agreement = gain / (1 - (norm (fval(:) + J * step) / residual) ^ 2);
    if (! (gain > 0 && agreement > 0.1))
      radius = norm (scale .* step) / 2;
    elseif (agreement > 0.5)
      radius = max (radius, 2 * norm (scale .* step));
    end
    is_fresh = gain > 0;
    if (is_fresh)
      x += step;
      fval = trial;
      residual = norm (fval(:));
      successes++;
    end
    is_short = ! (norm (step) > 1e-3 * options.TolX * max (norm (x), options.TolX));
    if (is_short || (is_fresh && gain <= 1e-3 * options.TolFun && agreement > 0.1))
      if (residual <= options.TolFun)
        info = 1;
      elseif (numel (fval) > n || norm (newton) <= options.TolX * norm (x))
        info = 3 - is_short;
      else
        info = -3;
      end
      break;
    end
  end

  if (info == 0 && residual <= options.TolFun)
    info = 1;
  end
  x = reshape (x, shape);
  output = struct ("iterations", iterations, "successful", successes, "funcCount", count);
end
