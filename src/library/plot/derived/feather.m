% H = feather (U, V, FORMAT)
% H = feather (Z, FORMAT)
%
% Draw arrows from evenly spaced points on a level line.
% >> numel (feather ([1, 2i]))
% ans = 3
function varargout = feather (varargin)
  if (nargin < 1)
    print_usage ();
  end
  [x, y, style] = __arrows__ (varargin{:});
  count = columns (x);
  varargout = {plot(x + (1:count), y, style{:}, [1, count], [0, 0], style{:})}(1:nargout);
end
