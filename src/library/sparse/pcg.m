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
function [x, flag, relres, iter, resvec, eigest] = pcg (A, b, varargin)
  if (nargin < 2)
    print_usage ();
  end
  varargin(end + 1:5) = {[]};
  tol = [varargin{1}, 1e-6](1);
  advance = @(s, k, times, precondition) step (s, k, times, precondition, tol);
  [x, flag, relres, iter, resvec, s] = __iterate__ ("pcg", 1, advance, A, b, varargin{:});
  k = numel (resvec) - 1;

  if (nargout > 5)
    [~, precondition] = __iteration_setup__ (A, b, varargin{3:5}, varargin(6:end));
    [alphas, rhos] = deal (zeros (0, 1));
    if (k > 0)
      [alphas, rhos] = deal (s.alphas, s.rhos);
    end
    resvec(:, 2) = sqrt (abs ([rhos; s.r' * precondition(s.r)]));
    eigest = NaN (1, 2);
    if (k > 0 && flag != 4)
      % The Lanczos matrix that the iteration implies, from its bidiagonal factor.
      betas = rhos(2:end) ./ rhos(1:end - 1);
      factor = diag (1 ./ sqrt (alphas)) + diag (sqrt (betas ./ alphas(1:end - 1)), 1);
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

function [s, move] = step (s, k, times, precondition, tol)
  p = precondition (s.r);
  rho = s.r' * p;
  if (k > 1)
    p += rho / s.rhos(k - 1) * s.p;
  end
  w = times (p);
  curvature = p' * w;
  move = NaN;
  if (is_positive (rho, tol) && is_positive (curvature, tol))
    s.p = p;
    s.rhos(k, 1) = rho;
    s.alphas(k, 1) = alpha = rho / curvature;
    s.r -= alpha * w;
    move = alpha * p;
  end
end

function tf = is_positive (z, tol)
  tf = real (z) > 0 && abs (imag (z)) <= max (tol, 1e-10) * real (z);
end
