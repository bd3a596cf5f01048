% [times, precondition, x] = __iteration_setup__ (A, b, M1, M2, x0, extra)
%
% For pcg and gmres: the product with A and the solve with M1 * M2 as functions, whether they were
% given as matrices or as functions that also take the cell of extra arguments, and the first guess.
% >> times = __iteration_setup__ (2, 1, [], [], [], {}); times (3)
% ans = 6
function [times, precondition, x] = __iteration_setup__ (A, b, M1, M2, x, extra)
  if (isnumeric (A) || islogical (A))
    if (! issquare (A) || rows (A) != rows (b))
      error ("A must be a square matrix with as many rows as b");
    end
    times = @(x) A * x;
  else
    times = @(x) feval (A, x, extra{:});
  end
  first = divider (M1, extra);
  second = divider (M2, extra);
  precondition = @(x) second (first (x));
  if (isempty (x))
    x = zeros (size (b), class (b));
  end
end

function divide = divider (M, extra)
  if (isempty (M))
    divide = @(x) x;
  elseif (! isnumeric (M))
    divide = @(x) feval (M, x, extra{:});
  elseif (! all (isfinite (probe (M))))
    divide = @(x) NaN (size (x));
  elseif (issparse (M))
    divide = __factorized__ (M);
  else
    divide = @(x) M \ x;
  end
end

% Not finite if M is singular.
function x = probe (M)
  warning ("error", "Octave:singular-matrix", "local");
  try
    x = M \ ones (rows (M), 1);
  catch
    x = NaN;
  end
end
