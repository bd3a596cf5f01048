% R = ranks (X, DIM, TIES)
%
% The rank of each element within its column, or along DIM. Equal elements get their mean rank
% (TIES is 0 or "fractional"), the lowest (1, "competition"), the highest (2, "modified"), ranks in
% order of appearance (3, "ordinal"), or one rank with no gap after it (4, "dense").
% >> ranks ([10 30 10])(1)
% ans = 1.5000
function r = ranks (x, dim = [], ties = 0)
  if (nargin < 1)
    print_usage ();
  elseif (! (isnumeric (x) || islogical (x)))
    error ("ranks: X must be a numeric vector or matrix");
  end
  if (ischar (ties))
    ties = find (strcmpi (ties, {"fractional", "competition", "modified", "ordinal", "dense"})) - 1;
  end
  if (! (isscalar (ties) && any (ties == 0:4)))
    error ("ranks: unknown way of ranking ties");
  end
  if (isempty (dim))
    dim = [find(size (x) != 1, 1), 1](1);
  end
  r = zeros (size (x));
  if (isempty (x))
    return;
  end
  order = [dim, 1:dim-1, dim+1:max(dim, ndims (x))];
  x = permute (x, order);
  r = zeros (size (x));
  n = rows (x);
  for k = 1:numel (x) / n
    [sorted, at] = sort (x(:, k));
    starts = [true; sorted(2:n, 1) != sorted(1:n-1, 1)];
    group = cumsum (starts);
    first = find (starts);
    last = [first(2:end, 1) - 1; n];
    choices = {(first(group) + last(group)) / 2, first(group), last(group), (1:n)', group};
    r(at, k) = choices{ties + 1};
  end
  r = ipermute (r, order);
end
