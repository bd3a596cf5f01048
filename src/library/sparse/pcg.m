% x = pcg (A, b)
% [x, flag, relres, iter, resvec, eigest] = pcg (A, b, tol, maxit, M1, M2, x0, extra...)
%
% Solve A * x = b for a positive definite A by conjugate gradients, until the residual is tol
% (1e-6) times norm (b), or for maxit (at most 20 by default) steps. M1 * M2 is a preconditioner.
% A may be a function that multiplies, and M1 and M2 functions that divide. flag is 0 on success, 1
% at maxit, 2 for a singular preconditioner, 3 on stagnation and 4 if A is not positive definite.
% eigest estimates the extreme eigenvalues of the preconditioned matrix.
% >> [x, flag] = pcg ([4 1; 1 3], [1; 2]); x(2)
% ans = 0.6364
function [best, flag, relres, iter, resvec, eigest] = pcg (A, b, varargin)
  if (nargin < 2)
    print_usage ();
  end
  varargin(end + 1:5) = {[]};
  tol = [varargin{1}, 1e-6](1);
  maxit = [varargin{2}, min(rows (b), 20)](1);
  [times, precondition, x] = __iteration_setup__ (A, b, varargin{3:5}, varargin(6:end));
  if (! any (b))
    x = zeros (size (x));
  end
  goal = tol * norm (b);
  r = b - times (x);
  resvec = norm (r);
  [best, iter, flag, k, p, previous] = deal (x, 0, 1, 0, 0, 1);
  alphas = betas = rhos = zeros (0, 1);

  while (! (resvec(end) <= goal) && k < maxit)
    z = precondition (r);
    if (! all (isfinite (z)))
      flag = 2;
      break;
    end
    rho = r' * z;
    p = z + rho / previous * p;
    w = times (p);
    curvature = p' * w;
    if (! is_positive (rho, tol) || ! is_positive (curvature, tol))
      flag = 4;
      break;
    end
    k++;
    alphas(k, 1) = rho / curvature;
    betas(k, 1) = rho / previous;
    rhos(k, 1) = previous = rho;
    x += alphas(k) * p;
    r -= alphas(k) * w;
    resvec(k + 1, 1) = norm (r);
    if (resvec(end) <= resvec(iter + 1))
      best = x;
      iter = k;
    end
    if (abs (alphas(k)) * norm (p) <= eps * norm (x))
      flag = 3;
      break;
    end
  end

  relres = resvec(iter + 1) / max (norm (b), realmin);
  if (relres <= tol)
    flag = 0;
  end
  if (nargout > 5)
    resvec(:, 2) = sqrt (abs ([rhos; r' * precondition(r)]));
    eigest = NaN (1, 2);
    if (k > 0 && flag != 4)
      % The Lanczos matrix that the iteration implies, from its bidiagonal factor.
      factor = diag (1 ./ sqrt (alphas)) + diag (sqrt (betas(2:end) ./ alphas(1:end - 1)), 1);
      eigest = svd (factor)([end, 1])(:)' .^ 2;
    end
  elseif (nargout < 2 && flag == 0)
    printf ("pcg converged at iteration %d with relative residual %g\n", iter, relres);
  elseif (nargout < 2)
    reasons = {"the maximum number of iterations was reached", "the preconditioner is singular", ...
               "the method stagnated", "the matrix is not positive definite"};
    printf ("pcg stopped at iteration %d without converging to the desired tolerance %g because %s\n",
            k, tol, reasons{flag});
    printf ("The iterate returned (number %d) has relative residual %g\n", iter, relres);
  end
end

function tf = is_positive (z, tol)
  tf = real (z) > 0 && abs (imag (z)) <= max (tol, 1e-10) * real (z);
end
