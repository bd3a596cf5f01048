% IP = ppint (PP, C)
%
% The integral of a piecewise polynomial, with the value C, by default 0, at the first break.
% >> ppval (ppint (mkpp ([0 1 5], [2; 3])), 2)
% ans = 5
function pp = ppint (pp, c = 0)
  if (nargin < 1)
    print_usage ();
  end
  [breaks, coefs, pieces, order, d] = unmkpp (pp);
  coefs ./= order:-1:1;
  widths = repelem (diff (breaks(:)), prod (d), 1);
  areas = reshape (sum (coefs .* widths .^ (order:-1:1), 2), [], pieces);
  starts = c(:) + cumsum ([zeros(prod (d), 1), areas(:, 1:end-1)], 2);
  pp = mkpp (breaks, [coefs, starts(:)], d);
end
