% L = legendre (N, X, NORMALIZATION)
%
% The associated Legendre functions of degree N at X, with one row for each order from 0 to N.
% NORMALIZATION is "unnorm", "sch" (Schmidt's) or "norm".
% >> legendre (2, 0.5)(1)
% ans = -0.1250
function L = legendre (n, x, normalization = "unnorm")
  if (nargin < 2)
    print_usage ();
  elseif (! (isreal (n) && isscalar (n) && n >= 0 && n == fix (n)))
    error ("legendre: N must be a real non-negative integer");
  elseif (! isreal (x) || any (abs (x(:)) > 1))
    error ("legendre: X must be real-valued vector in the range -1 <= X <= 1");
  end
  % The recurrences run on P(n, m) * sqrt ((n - m)! / (n + m)!), which cannot overflow.
  t = x(:)';
  L = zeros (n + 1, numel (t), class (t));
  diagonal = ones (size (t));
  for m = 0:n
    [before, current] = deal (0, diagonal);
    for k = m+1:n
      next = ((2 * k - 1) * t .* current - sqrt ((k - 1)^2 - m^2) * before) / sqrt (k^2 - m^2);
      before = current;
      current = next;
    end
    L(m + 1, :) = current;
    diagonal = diagonal .* sqrt ((1 - t .^ 2) * (2 * m + 1) / (2 * m + 2));
  end
  switch (lower (normalization))
    case "unnorm"
      L .*= cumprod ([1; -sqrt((n + (1:n)') .* (n + 1 - (1:n)'))]);
    case "sch"
      L(2:end, :) *= sqrt (2);
    case "norm"
      L *= sqrt (n + 0.5);
    otherwise
      error ('legendre: NORMALIZATION option must be "unnorm", "norm", or "sch"');
  end
  if (! isvector (x))
    L = reshape (L, [repmat(n + 1, 1, n > 0), size(x)]);
  end
end
