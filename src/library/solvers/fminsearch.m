% x = fminsearch (f, x0)
% [x, fval, info, output] = fminsearch (f, x0, options, extra...)
%
% A local minimum of f near x0 by the Nelder-Mead simplex method, which needs no derivatives.
% The options (see optimset) are TolX and TolFun (both 1e-4), MaxIter, MaxFunEvals, FunValCheck,
% OutputFcn and Display. info is 1 on success, 0 at a limit and -1 if OutputFcn stopped the search.
% >> round (fminsearch (@(x) (x - 3) ^ 2, 0))
% ans = 3
function [x, fval, info, output] = fminsearch (f, x0, options = [], varargin)
  if (nargin == 1 && isstruct (f))
    problem = f;
    [f, x0] = deal (problem.objective, problem.x0);
    if (isfield (problem, "options"))
      options = problem.options;
    end
  elseif (nargin < 2)
    print_usage ();
  end
  [f, options] = __solver_setup__ ("fminsearch", f, options);
  n = numel (x0);
  shape = size (x0);
  max_iterations = [options.MaxIter, 200 * n](1);
  max_count = [options.MaxFunEvals, 200 * n](1);
  objective = @(x) f (reshape (x, shape), varargin{:});

  % A regular simplex, with x0 as one corner and edges as long as x0 is large.
  edge = max (norm (x0(:), Inf), 1) / (n * sqrt (2));
  corners = x0(:) + [zeros(n, 1), edge * (sqrt (n + 1) - 1 + n * full (eye (n)))];
  values = zeros (1, n + 1);
  for k = 1:n + 1
    values(k) = objective (corners(:, k));
  end
  count = n + 1;
  iterations = 0;
  procedure = "initial";

  while (true)
    if (strcmpi (options.FunValCheck, "on") && (any (isnan (values)) || ! isreal (values)))
      error ("Octave:fminsearch:isnan", "fminsearch: NaN or non-real value encountered");
    end
    [values, order] = sort (values);
    corners = corners(:, order);
    best = corners(:, 1);
    iterations++;
    if (strcmpi (options.Display, "iter"))
      printf ("Iter. %2d,  how = %-9s  nf = %3d,  f = %.4e\n", iterations, procedure, count, values(1));
    end
    extent = norm (corners(:, 2:end) - best, 1) / max (1, norm (best, 1));
    spread = values(end) - values(1);
    if (! isempty (options.OutputFcn)
        && options.OutputFcn (reshape (best, shape),
                              struct ("iteration", iterations, "funccount", count,
                                      "fval", values(1), "procedure", procedure),
                              "iter", varargin{:}))
      [info, message] = deal (-1, "Stopped by OutputFcn");
      break;
    elseif (extent <= options.TolX && spread <= options.TolFun)
      info = 1;
      message = sprintf (["Algorithm converged.  Simplex size %9.4e <= %9.4e ", ...
                          "and step in function value %9.4e <= %9.4e"],
                         extent, options.TolX, spread, options.TolFun);
      break;
    elseif (iterations >= max_iterations)
      [info, message] = deal (0, "Exceeded maximum iterations");
      break;
    elseif (count >= max_count)
      [info, message] = deal (0, "Exceeded maximum number of function evaluations");
      break;
    end

    centre = sum (corners(:, 1:n), 2) / n;
    trial = 2 * centre - corners(:, end);
    value = objective (trial);
    count++;
    procedure = "reflect";
    if (value < values(1))
      further = 2 * trial - centre;
      further_value = objective (further);
      count++;
      if (further_value < values(1))
        trial = further;
        value = further_value;
        procedure = "expand";
      end
    elseif (! (value < values(n)))
      if (! (value < values(end)))
        trial = corners(:, end);
      end
      trial = (trial + centre) / 2;
      value = objective (trial);
      count++;
      procedure = "contract";
      if (! (value < values(n)))
        corners = (corners + best) / 2;
        for k = 2:n + 1
          values(k) = objective (corners(:, k));
        end
        count += n;
        procedure = "shrink";
        continue;
      end
    end
    corners(:, end) = trial;
    values(end) = value;
  end

  if (any (strcmpi (options.Display, {"iter", "final"}))
      || (info != 1 && strcmpi (options.Display, "notify")))
    disp (message);
  end
  x = reshape (best, shape);
  fval = values(1);
  output = struct ("iterations", iterations, "funcCount", count,
                   "algorithm", "Nelder-Mead simplex direct search", "message", message);
end
