% [r, p, k, e] = residue (b, a)
% [b, a] = residue (r, p, k)
% [b, a] = residue (r, p, k, e)
%
% The partial fractions of a ratio of polynomials, b(s) / a(s) = sum (r ./ (s - p) .^ e) + k(s),
% or with three or four arguments the ratio that they add up to. Poles that agree to 0.1% count as
% one repeated pole.
% >> r = residue (6, [1 1 -2])(1)
% r = -2
function [r, p, k, e] = residue (b, a, k, e)
  if (nargin < 2)
    print_usage ();
  elseif (nargin > 2)
    if (nargin < 4 || isempty (e))
      [a, e, order] = grouped (a(:), false);
      b = b(order);
    end
    [r, p] = combined (b(:), a(:), k(:).', e(:));
    return;
  elseif (! any (a))
    error ("residue: the denominator must not be zero");
  end
  a = a(find (a, 1):end)(:).';
  b = b(find (b, 1):end)(:).' / a(1);
  a /= a(1);
  k = [];
  if (numel (b) >= numel (a))
    [k, b] = deconv (b, a);
  end
  [p, e] = grouped (roots (a), true);
  r = zeros (size (p));
  for first = find (e == 1)'
    % The Taylor series, at this pole, of the ratio without this pole's factor.
    same = p == p(first);
    count = nnz (same);
    series = filter (taylor (b, p(first), count), fliplr (poly (p(! same) - p(first))),
                     [1, zeros(1, count - 1)]);
    r(same) = fliplr (series);
  end
  if (isreal (a) && isreal (b))
    r(imag (p) == 0) = real (r(imag (p) == 0));
  end
end

function terms = taylor (c, x, count)
  terms = zeros (1, count);
  for k = 1:count
    terms(k) = polyval (c, x);
    c = polyder (c) / k;
  end
end

% Puts equal poles next to each other as their mean, and numbers each run from 1.
function [p, e, order] = grouped (p, largest_first)
  left = (1:numel (p))';
  if (largest_first)
    [~, left] = sort (abs (p), "descend");
  end
  order = e = zeros (0, 1);
  while (! isempty (left))
    same = abs (p(left) - p(left(1))) <= 1e-3 * abs (p(left(1)));
    same(1) = true;
    centre = sum (p(left(same))) / nnz (same);
    noise = 1e-12 * abs (centre);
    p(left(same)) = (real (centre) * (abs (real (centre)) > noise)
                     + 1i * imag (centre) * (abs (imag (centre)) > noise));
    order = [order; left(same)];
    e = [e; (1:nnz (same))'];
    left = left(! same);
  end
  p = p(order);
end

function [b, a] = combined (r, p, k, e)
  a = poly (p);
  b = zeros (1, numel (p) + numel (k));
  if (! isempty (k))
    b = conv (k, a);
  end
  % How large the terms of each coefficient are, to tell a leading zero from a small number.
  sizes = abs (b);
  for n = 1:numel (p)
    others = p;
    others(find (p == p(n), e(n))) = [];
    term = r(n) * poly (others);
    b(end - numel (term) + 1:end) += term;
    sizes(end - numel (term) + 1:end) += abs (term);
  end
  if (isreal (a) && norm (imag (b)) <= 1e-12 * norm (b))
    b = real (b);
  end
  b = b(min ([find(abs (b) > 1e-14 * sizes, 1), numel(b)]):end);
end
