% H = animatedline (PROPERTY, VALUE, ...)
% H = animatedline (X, Y, Z, ...)
%
% Add a black line to the axes, for addpoints to extend.
% >> get (animatedline ("marker", "o"), "marker")
% ans = o
function h = animatedline (varargin)
  count = find ([! cellfun("isnumeric", varargin), true], 1) - 1;
  h = line ("xdata", [], "ydata", [], "color", "k", varargin{count + 1:end});
  if (count > 0)
    addpoints (h, varargin{1:count});
  end
end
