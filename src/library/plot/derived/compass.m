% H = compass (U, V, FORMAT)
% H = compass (Z, FORMAT)
%
% Draw arrows from the origin on polar axes.
% >> numel (compass ([1, 2i]))
% ans = 2
function varargout = compass (varargin)
  if (nargin < 1)
    print_usage ();
  end
  [x, y, style] = __arrows__ (varargin{:});
  varargout = {polar(atan2 (y, x), hypot (x, y), style{:})}(1:nargout);
end
