% H = hadamard (N)
%
% An N by N matrix of 1 and -1 whose columns are orthogonal. N is 1, 12 or 20 times a power of 2.
% >> disp (hadamard (2))
%    1   1
%    1  -1
function h = hadamard (n)
  if (nargin != 1)
    print_usage ();
  end
  doublings = log2 (n(1:isscalar (n)) ./ [1; 12; 20]);
  seed = find (isfinite (doublings) & doublings >= 0 & doublings == fix (doublings));
  if (isempty (seed) || ! isreal (doublings))
    error ("hadamard: N must be 2^k*p, for p = 1, 12 or 20");
  end
  h = 1;
  if (seed > 1)
    % Paley's construction from the squares modulo a prime.
    p = [11, 19](seed - 1);
    signs = ones (1, p);
    signs(mod ((0:p - 1) .^ 2, p) + 1) = -1;
    h = ones (p + 1);
    h(2:end, 2:end) = signs(mod ((0:p - 1) + [-1, 1](seed - 1) * (0:p - 1)', p) + 1);
  end
  for k = 1:doublings(seed)
    h = [h, h; h, -h];
  end
end
