% gplot (A, XY, FORMAT)
% [X, Y] = gplot (A, XY)
%
% Draw a line for each nonzero A(i, j) between the points in rows i and j of XY, or give the lines.
% >> [x, y] = gplot ([0, 1; 0, 0], [2, 0; 5, 1]); disp (x')
%      2     5   NaN
function [x, y] = gplot (A, xy, varargin)
  if (nargin < 2)
    print_usage ();
  end
  [from, to] = find (A);
  along = @(dim) [xy(from, dim), xy(to, dim), NaN(numel (from), 1)]'(:);
  if (nargout == 0)
    plot (along (1), along (2), varargin{:});
  else
    x = along (1);
    y = along (2);
  end
end
