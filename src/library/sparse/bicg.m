% x = bicg (A, b)
% [x, flag, relres, iter, resvec] = bicg (A, b, tol, maxit, M1, M2, x0, extra...)
%
% Solve A * x = b by biconjugate gradients. The arguments and results are those of pcg, except
% that a function also takes "notransp" or "transp"; flag 4 is a breakdown.
% >> [x, flag] = bicg ([4 1; 2 3], [1; 2]); x(2)
% ans = 0.6000
function varargout = bicg (A, b, varargin)
  if (nargin < 2)
    print_usage ();
  end
  varargin(end + 1:5) = {[]};
  [back, unwind] = __iteration_setup__ (adjoint (A), b, adjoint (varargin{4}), adjoint (varargin{3}),
                                        [], [{"transp"}, varargin(6:end)]);
  advance = @(varargin) step (varargin{:}, back, unwind);
  [varargout{1:max (nargout, 1)}] = __iterate__ ("bicg", 1, advance, A, b, varargin{1:5},
                                                 "notransp", varargin{6:end});
end

function m = adjoint (m)
  if (isnumeric (m))
    m = m';
  end
end

function [s, move] = step (s, k, times, precondition, back, unwind)
  if (k == 1)
    [s.shadow, s.p, s.q, s.rho] = deal (s.r, 0, 0, 1);
  end
  z = precondition (s.r);
  rho = s.shadow' * z;
  s.p = z + rho / s.rho * s.p;
  s.q = unwind (s.shadow) + (rho / s.rho)' * s.q;
  s.rho = rho;
  v = times (s.p);
  alpha = rho / (s.q' * v);
  move = alpha * s.p;
  s.r -= alpha * v;
  s.shadow -= alpha' * back (s.q);
end
