% [x, flag, relres, iter, resvec, s] = __iterate__ (NAME, PARTS, STEP, A, b, tol, maxit, M1, M2, x0, ...)
%
% The loop of pcg, bicg, bicgstab and cgs. [s, move] = STEP (s, k, times, precondition) updates the
% residual s.r and gives the change of x, or NaN at a breakdown. An iteration has PARTS such steps.
% >> [~, flag] = __iterate__ ("none", 1, [], 1, 0)
% flag = 0
function [best, flag, relres, iter, resvec, s] = __iterate__ (name, parts, step, A, b, varargin)
  if (nargin < 5)
    error ("Octave:invalid-fun-call", "Invalid call to %s", name);
  end
  varargin(end + 1:5) = {[]};
  tol = [varargin{1}, 1e-6](1);
  maxit = [varargin{2}, min(rows (b), 20)](1);
  [times, precondition, x] = __iteration_setup__ (A, b, varargin{3:5}, varargin(6:end));
  x *= any (b);
  goal = tol * norm (b);
  s.r = b - times (x);
  resvec = norm (s.r);
  [best, iter, flag, k] = deal (x, 0, 1, 0);
  while (! (resvec(end) <= goal) && k < maxit * parts)
    [s, move] = step (s, k + 1, times, precondition);
    if (! all (isfinite (move)))
      flag = 2 + 2 * all (isfinite (precondition (b)));
      break;
    end
    k++;
    x += move;
    resvec(k + 1, 1) = norm (s.r);
    if (resvec(end) <= resvec(iter + 1))
      [best, iter] = deal (x, k);
    end
    if (norm (move) <= eps * norm (x))
      flag = 3;
      break;
    end
  end
  relres = resvec(iter + 1) / max (norm (b), realmin);
  iter /= parts;
  flag *= ! (relres <= tol);
  if (nargout < 2 && flag == 0)
    printf ("%s converged at iteration %g to a solution with relative residual %e\n", name, iter, relres);
  elseif (nargout < 2)
    reasons = {"the maximum number of iterations was reached", "the preconditioner is singular", ...
               "the method stagnated", "the method broke down"};
    printf ("%s stopped at iteration %g without converging to the desired tolerance %e\nbecause %s.\n",
            name, k / parts, tol, reasons{flag});
    printf ("The iterate returned (number %g) has relative residual %e\n", iter, relres);
  end
end
