% LAMBDA = polyeig (C0, C1, ...)
% [V, LAMBDA] = polyeig (C0, C1, ...)
%
% The numbers and unit vectors for which (C0 + C1 * lambda + C2 * lambda^2 + ...) * v is 0.
% >> polyeig (-5, 2)
% ans = 2.5000
function [v, lambda] = polyeig (varargin)
  if (nargin < 1)
    print_usage ();
  elseif (! issquare (varargin{1}) || ! size_equal (varargin{:}))
    error ("polyeig: coefficients must be square matrices of the same size");
  end
  n = rows (varargin{1});
  if (nargin == 1)
    varargin{2} = -eye (n);
  end
  inner = n * (numel (varargin) - 2);
  a = full ([zeros(inner, n), eye(inner); -[varargin{1:end - 1}]]);
  b = full (blkdiag (eye (inner), varargin{end}));
  if (nargout < 2)
    v = eig (a, b);
  else
    [v, lambda] = eig (a, b);
    v = v(1:n, :) ./ vecnorm (v(1:n, :), 2, 1);
    lambda = diag (lambda);
  end
end
