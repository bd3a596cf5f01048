% x = gmres (A, b)
% [x, flag, relres, iter, resvec] = gmres (A, b, restart, tol, maxit, M1, M2, x0, extra...)
%
% Solve A * x = b by the generalised minimum residual method, until the preconditioned residual
% has fallen to tol (1e-6) of b's. It starts afresh every restart steps, at most maxit times; without
% restart, maxit (at most 10 by default) counts steps. M1 * M2 is a preconditioner. A may be a
% function that multiplies, and M1 and M2 functions that divide. flag is 0 on success, 1 at maxit, 2
% for a singular preconditioner and 3 on stagnation. iter is the round and the step within it.
% >> [x, flag] = gmres ([4 1; 2 3], [1; 2]); x(2)
% ans = 0.6000
function [x, flag, relres, iter, resvec] = gmres (A, b, varargin)
  if (nargin < 2)
    print_usage ();
  end
  varargin(end + 1:6) = {[]};
  [restart, tol, maxit] = varargin{1:3};
  tol = [tol, 1e-6](1);
  n = rows (b);
  if (isempty (restart) || (restart >= n && ! isempty (maxit) && maxit <= n))
    restart = min ([maxit, 10](1), n);
    budget = restart;
  else
    restart = min (restart, n);
    budget = restart * [maxit, min(10, n / restart)](1);
  end
  [times, precondition, x] = __iteration_setup__ (A, b, varargin{4:6}, varargin(7:end));
  if (! any (b))
    x = zeros (size (x));
  end
  scale = max (norm (precondition (b)), realmin);
  r = precondition (b - times (x));
  resvec = norm (r);
  flag = 1 + ! isfinite (resvec);
  iter = [0, 0];

  while (flag == 1 && resvec(end) > tol * scale && numel (resvec) <= budget)
    % Arnoldi's process. Q' turns its Hessenberg matrix into the triangle R.
    start = norm (r);
    V = r / start;
    Q = 1;
    R = [];
    for k = 1:min (restart, budget - numel (resvec) + 1)
      w = precondition (times (V(:, k)));
      h = V' * w;
      w -= V * h;
      correction = V' * w;
      w -= V * correction;
      h = Q' * (h + correction);
      below = norm (w);
      pivot = hypot (h(k), below);
      if (! (pivot > 0))
        flag = 3;
        break;
      end
      Q(k + 1, k + 1) = 1;
      Q(:, k:k + 1) *= [h(k), -below; below, h(k)'] / pivot;
      R(1:k, k) = [h(1:k - 1); pivot];
      resvec(end + 1, 1) = start * abs (Q(1, k + 1));
      if (resvec(end) <= tol * scale || below == 0)
        break;
      end
      V(:, k + 1) = w / below;
    end
    k = rows (R);
    step = V(:, 1:k) * (R \ (start * Q(1, 1:k)'));
    x += step;
    iter = [iter(1) + 1, k];
    r = precondition (b - times (x));
    if (norm (step) <= eps * norm (x))
      flag = 3;
    end
  end

  relres = norm (r) / scale;
  if (resvec(end) <= tol * scale)
    flag = 0;
  end
  if (nargout < 2 && flag == 0)
    printf ("gmres converged at iteration %d to a solution with relative residual %g \n",
            numel (resvec) - 1, relres);
  elseif (nargout < 2)
    printf (["gmres stopped at iteration %d without converging to the desired tolerance %g; ", ...
             "the relative residual is %g\n"], numel (resvec) - 1, tol, relres);
  end
end
