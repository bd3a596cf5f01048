% R = discrete_rnd (V, P, ROWS, COLS, ...)
%
% Random elements of V, with probabilities in proportion to P. The size is given as for rand.
% >> discrete_rnd ([4 7], [0 1], 1, 1)
% ans = 7
function r = discrete_rnd (v, p, varargin)
  if (nargin < 2)
    print_usage ();
  elseif (! isvector (v) || numel (p) != numel (v) || ! all (p >= 0) || ! any (p))
    error ("discrete_rnd: V and P must be vectors of one length, and P non-negative and not all 0");
  elseif (nargin == 2)
    varargin = {size(v)};
  end
  draws = rand (varargin{:});
  r = reshape (v(lookup (cumsum (p(1:end - 1)) / sum (p), draws) + 1), size (draws));
end
