% [K, D] = dsearchn (X, XI)
% [K, D] = dsearchn (X, T, XI)
%
% For each row of XI, the nearest row of X and the distance to it. A triangulation T is not needed.
% >> dsearchn ([0 0; 5 5], [4 4])
% ans = 2
function [k, d] = dsearchn (x, varargin)
  if (nargin != 2 && nargin != 3)
    print_usage ();
  end
  points = varargin{end};
  if (columns (points) != columns (x) || isempty (x))
    error ("dsearchn: dimensional mismatch between X and XI");
  end
  k = d = zeros (rows (points), 1);
  batch = ceil (1e5 / rows (x));
  for first = 1:batch:rows (points)
    part = first:min (first + batch - 1, rows (points));
    [d(part), k(part)] = min (pdist2 (x, points(part, :)), [], 1);
  end
end
