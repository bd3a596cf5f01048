% addpoints (H, X, Y, Z)
%
% Extend a line by these points. Z may be left out.
% >> h = animatedline (1, 5); addpoints (h, 2, 6); sum (get (h, "ydata"))
% ans = 11
function addpoints (h, varargin)
  if (nargin < 3 || nargin > 4)
    print_usage ();
  end
  names = {"xdata", "ydata", "zdata"};
  for dim = 1:nargin - 1
    set (h, names{dim}, [get(h, names{dim}), varargin{dim}(:)']);
  end
end
