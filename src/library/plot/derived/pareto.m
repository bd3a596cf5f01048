% H = pareto (Y, LABELS)
%
% Draw the values as bars from the largest down, with a line for their running total.
% >> h = pareto ([1, 5, 2]); disp (get (h(2), "ydata"))
%    5   7   8
function varargout = pareto (y, labels = 1:numel (y))
  if (nargin < 1)
    print_usage ();
  elseif (ischar (labels))
    labels = cellstr (labels);
  end
  [y, order] = sort (y(:)', "descend");
  h = [bar(y); line(1:numel (y), cumsum (y), "marker", "o")];
  set (gca (), "xtick", 1:numel (y), "xticklabel", labels(order));
  varargout = {h}(1:nargout);
end
