% x = cgs (A, b)
% [x, flag, relres, iter, resvec] = cgs (A, b, tol, maxit, M1, M2, x0, extra...)
%
% Solve A * x = b by conjugate gradients squared. The arguments and results are those of pcg; flag
% 4 is a breakdown.
% >> [x, flag] = cgs ([4 1; 2 3], [1; 2]); x(2)
% ans = 0.6000
function varargout = cgs (varargin)
  [varargout{1:max (nargout, 1)}] = __iterate__ ("cgs", 1, @step, varargin{:});
end

function [s, move] = step (s, k, times, precondition)
  if (k == 1)
    [s.shadow, s.p, s.q, s.rho] = deal (s.r, 0, 0, 1);
  end
  rho = s.shadow' * s.r;
  beta = rho / s.rho;
  s.rho = rho;
  u = s.r + beta * s.q;
  s.p = u + beta * (s.q + beta * s.p);
  v = times (precondition (s.p));
  alpha = rho / (s.shadow' * v);
  s.q = u - alpha * v;
  move = alpha * precondition (u + s.q);
  s.r -= times (move);
end
