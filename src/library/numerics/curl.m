% [CZ, V] = curl (X, Y, FX, FY)
% [CX, CY, CZ, V] = curl (X, Y, Z, FX, FY, FZ)
%
% The curl of a field on a grid from meshgrid, and its angular velocity V, which is the result if
% just one is asked for. Without coordinates the spacing is 1.
% >> [x, y] = meshgrid (1:3); curl (-y, x)(1)
% ans = 1
function varargout = curl (varargin)
  if (! any (nargin == [2, 3, 4, 6]))
    print_usage ();
  end
  slopes = __field_slopes__ ("curl", varargin{:});
  turn = @(i, j) slopes{i, j} - slopes{j, i};
  if (rows (slopes) == 2)
    cz = turn (2, 1);
    varargout = {cz, cz / 2}(1 + (nargout < 2):end);
    return;
  end
  [cx, cy, cz] = deal (turn (3, 2), turn (1, 3), turn (2, 1));
  [fx, fy, fz] = varargin{end - 2:end};
  v = (cx .* fx + cy .* fy + cz .* fz) ./ (2 * sqrt (fx .^ 2 + fy .^ 2 + fz .^ 2));
  varargout = {cx, cy, cz, v}(1 + 3 * (nargout < 2):end);
end
