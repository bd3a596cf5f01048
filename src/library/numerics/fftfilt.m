% Y = fftfilt (B, X)
% Y = fftfilt (B, X, N)
%
% Filter the vector X, or each column, with the coefficients B, as filter (B, 1, X) does. A long
% filter goes through one Fourier transform, so the block length N makes no difference.
% >> disp (fftfilt ([1 1], [1 2 3]))
%    1   3   5
function y = fftfilt (b, x, ~)
  if (nargin < 2)
    print_usage ();
  elseif (! isvector (b))
    error ("fftfilt: B must be a vector");
  elseif (! ismatrix (x))
    error ("fftfilt: X must be a 1-D or 2-D array");
  elseif (numel (b) <= 64)
    y = filter (b, 1, x);
  elseif (isrow (x) && ! isscalar (x))
    y = fftfilt (b, x.').';
  else
    n = 2 ^ nextpow2 (rows (x) + numel (b) - 1);
    y = ifft (fft (x, n, 1) .* fft (b(:), n, 1))(1:rows (x), :);
    if (isreal (b) && isreal (x))
      y = real (y);
    end
    if (all (b == round (b)) && all (x(:) == round (x(:))))
      y = round (y);
    end
  end
end
