% S = svds (A, K)
% [U, S, V, FLAG] = svds (A, K, SIGMA, OPTIONS)
%
% The K (6) largest singular values of A, or those nearest the number SIGMA, in descending order.
% The options are those of eigs.
% >> svds (sparse ([3 0; 0 4]), 1)
% ans = 4
function [u, s, v, flag] = svds (a, k = 6, sigma = "L", options = struct ())
  if (nargin < 1)
    print_usage ();
  elseif (ischar (sigma) && ! strcmpi (sigma, "L"))
    error ("svds: SIGMA must be a positive real value or the string 'L'");
  end
  [m, n] = size (a);
  k = min ([k, m, n]);
  flag = false;
  if (ischar (sigma) && min (m, n) > max (500, 4 * k))
    % The leading eigenvectors of A' * A span the wanted space; projecting restores the accuracy.
    [options.issym, options.isreal] = deal (isreal (a));
    [basis, ~, flag] = eigs (@(x) (((a * x)') * a)', n, k, "lm", options);
    [basis, ~] = qr (basis, 0);
    [u, s, v] = svd (a * basis, "econ");
    v = basis * v;
  elseif (nargout < 2)
    s = diag (svd (full (a)));
  else
    [u, s, v] = svd (full (a), "econ");
  end
  s = diag (s);
  chosen = 1:k;
  if (! ischar (sigma))
    [~, order] = sort (abs (s - sigma));
    chosen = sort (order(chosen));
  end
  if (nargout < 2)
    u = s(chosen);
  else
    [u, s, v, flag] = deal (u(:, chosen), diag (s(chosen)), v(:, chosen), flag != 0);
  end
end
