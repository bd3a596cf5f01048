% Y = detrend (X, P)
%
% Each column of X minus the polynomial of degree P that fits it best. P is 1 ("linear") by
% default; 0 ("constant") removes the mean.
% >> detrend ([1 2 7], 0)(3)
% ans = 3.6667
function y = detrend (x, p = 1)
  if (nargin < 1)
    print_usage ();
  elseif (ischar (p))
    p = find (strcmpi (p, {"constant", "linear"})) - 1;
  end
  if (! (isscalar (p) && p >= 0 && p == fix (p)))
    error ('detrend: P must be "constant", "linear", or a non-negative integer');
  elseif (isrow (x) && ! isscalar (x))
    y = detrend (x.', p).';
  else
    basis = cumprod ([ones(rows (x), 1), repmat((1:rows (x))', 1, p)], 2);
    y = x - basis * (basis \ x);
  end
end
