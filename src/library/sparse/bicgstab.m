% x = bicgstab (A, b)
% [x, flag, relres, iter, resvec] = bicgstab (A, b, tol, maxit, M1, M2, x0, extra...)
%
% Solve A * x = b by stabilised biconjugate gradients, whose steps have two halves. The arguments
% and results are those of pcg; flag 4 is a breakdown.
% >> [x, flag] = bicgstab ([4 1; 2 3], [1; 2]); x(2)
% ans = 0.6000
function varargout = bicgstab (varargin)
  [varargout{1:max (nargout, 1)}] = __iterate__ ("bicgstab", 2, @half_step, varargin{:});
end

function [s, move] = half_step (s, k, times, precondition)
  if (k == 1)
    [s.shadow, s.p, s.v, s.rho, s.alpha, s.omega] = deal (s.r, 0, 0, 1, 1, 1);
  end
  if (mod (k, 2))
    rho = s.shadow' * s.r;
    s.p = s.r + (rho / s.rho) * (s.alpha / s.omega) * (s.p - s.omega * s.v);
    s.rho = rho;
    z = precondition (s.p);
    s.v = times (z);
    s.alpha = rho / (s.shadow' * s.v);
    move = s.alpha * z;
    s.r -= s.alpha * s.v;
  else
    z = precondition (s.r);
    t = times (z);
    s.omega = (t' * s.r) / (t' * t);
    move = s.omega * z;
    s.r -= s.omega * t;
  end
end
