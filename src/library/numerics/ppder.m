% DP = ppder (PP, M)
%
% The derivative of a piecewise polynomial, or its Mth derivative.
% >> ppval (ppder (mkpp ([0 5], [1 0 0])), 3)
% ans = 6
function pp = ppder (pp, m = 1)
  if (nargin < 1)
    print_usage ();
  end
  [breaks, coefs, ~, ~, d] = unmkpp (pp);
  for k = 1:min (m, columns (coefs))
    if (columns (coefs) == 1)
      coefs(:) = 0;
    else
      coefs = coefs(:, 1:end-1) .* (columns (coefs) - 1:-1:1);
    end
  end
  pp = mkpp (breaks, coefs, d);
end
