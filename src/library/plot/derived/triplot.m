% H = triplot (TRIANGLES, X, Y, FORMAT, ...)
%
% Draw triangles in the plane, each a row of point numbers, as one line with gaps.
% >> disp (get (triplot ([1, 2, 3], [0, 4, 0], [0, 0, 1]), "xdata"))
%      0     4     0     0   NaN
function varargout = triplot (triangles, x, y, varargin)
  if (nargin < 3)
    print_usage ();
  end
  gap = numel (x) + 1;
  path = [triangles(:, [1:end, 1]), repmat(gap, rows (triangles), 1)]'(:);
  varargout = {plot([x(:); NaN](path), [y(:); NaN](path), varargin{:})}(1:nargout);
end
