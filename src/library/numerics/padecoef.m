% [NUM, DEN] = padecoef (T, N)
%
% The Padé approximation of order N (1) to the delay exp (-T * s), as two polynomials in s.
% >> [~, den] = padecoef (1); disp (den)
%    1   2
function [num, den] = padecoef (t, n = 1)
  if (nargin < 1)
    print_usage ();
  elseif (! (isscalar (t) && t >= 0 && isscalar (n) && n >= 0))
    error ("padecoef: T and N must be non-negative scalars");
  end
  k = round (n) * (t > 0):-1:1;
  den = cumprod ([1, k .* (2 * round (n) - k + 1) ./ (round (n) - k + 1) / t]) * t ^ numel (k);
  num = den .* (-1) .^ [k, 0];
end
