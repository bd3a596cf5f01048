% refreshdata (H, WORKSPACE)
%
% Evaluate the "xdatasource", "ydatasource", "zdatasource" and "cdatasource" of the series under H
% (the current figure) in the "base" (the default) or "caller" workspace, and plot the results.
% >> h = plot (1:2, "ydatasource", "y"); y = [7, 8]; refreshdata (); get (h, "ydata")(2)
% ans = 8
function refreshdata (h = [], workspace = "base")
  if (isempty (h))
    h = gcf ();
  end
  for series = findobj (h)(:)'
    for name = {"xdata", "ydata", "zdata", "cdata"}
      source = [name{1}, "source"];
      if (isprop (series, source) && ! isempty (get (series, source)))
        set (series, name{1}, evalin (workspace, get (series, source)));
      end
    end
  end
end
