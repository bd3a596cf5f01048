% ANGLE = subspace (A, B)
%
% The largest principal angle between the spaces that the columns of A and of B span.
% >> subspace ([1; 0], [1; 1])
% ans = 0.7854
function angle = subspace (a, b)
  if (nargin != 2)
    print_usage ();
  elseif (rows (a) != rows (b))
    error ("subspace: column dimensions of A and B must match");
  end
  [a, b] = deal (orth (a), orth (b));
  if (columns (a) < columns (b))
    [a, b] = deal (b, a);
  end
  cosines = a' * b;
  angle = atan2 (norm (b - a * cosines), min (svd (cosines)));
end
