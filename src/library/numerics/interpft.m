% Y = interpft (X, N, DIM)
%
% N evenly spaced points of the periodic function that passes through each column of X.
% >> interpft ([1 2], 4)(2)
% ans = 1.5000
function y = interpft (x, n, dim = [find(size (x) != 1, 1), 1](1))
  if (nargin < 2)
    print_usage ();
  elseif (! (isscalar (n) && n >= 1 && n == fix (n)))
    error ("interpft: N must be a scalar integer");
  end
  order = [dim, 1:dim-1, dim+1:max(dim, ndims (x))];
  x = permute (x, order);
  m = rows (x);
  % Fewer points are picked from a finer grid, so that no frequency is lost.
  step = floor (m / n) + 1;
  spectrum = fft (x(:, :), [], 1);
  low = ceil (m / 2);
  padded = [spectrum(1:low, :); zeros(n * step - m, columns (spectrum)); spectrum(low+1:m, :)];
  if (mod (m, 2) == 0)
    padded([low + 1, end - low + 1], :) = spectrum([low + 1, low + 1], :) / 2;
  end
  y = ifft (padded, [], 1)(1:step:end, :) * (n * step / m);
  if (isreal (x))
    y = real (y);
  end
  y = ipermute (reshape (y, [n, size(x)(2:end)]), order);
end
