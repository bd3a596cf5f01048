% H = nexttile (PLACE, [ROWS, COLUMNS])
%
% Make the next free tile of `tiledlayout`, or the one at PLACE, the current axes. They may span
% several rows and columns.
% >> tiledlayout (2, 2); nexttile ([1, 2]); disp (get (nexttile (), "outerposition"))
%         0        0   0.5000   0.5000
function varargout = nexttile (varargin)
  if (! isappdata (gcf (), "__tiles__"))
    tiledlayout ("flow");
  end
  tiles = getappdata (gcf (), "__tiles__");
  tiles.axes(! isaxes (tiles.axes)) = 0;
  span = [varargin{cellfun("numel", varargin) == 2}, 1, 1];
  place = [varargin{cellfun("numel", varargin) == 1}, find([tiles.axes, 0] == 0, 1)](1);
  shape = tiles.shape;
  if (isempty (shape))
    count = max (place, numel (tiles.axes));
    shape = ceil (sqrt (count));
    shape(2) = ceil (count / shape);
  end
  cells = place + (0:span(1) - 1)' * shape(2) + (0:span(2) - 1);
  if (max (cells(:)) > prod (shape))
    error ("nexttile: the layout has no room for this tile");
  elseif (place > numel (tiles.axes) || ! tiles.axes(place))
    tiles.axes(cells) = axes ();
  end
  for h = unique (tiles.axes(tiles.axes != 0))
    [across, down] = ind2sub (shape([2, 1]), find (tiles.axes == h));
    box = [min(across) - 1, shape(1) - max(down), range(across) + 1, range(down) + 1];
    set (h, "outerposition", box ./ shape([2, 1, 2, 1]));
  end
  setappdata (gcf (), "__tiles__", tiles);
  axes (tiles.axes(place));
  varargout = {gca()}(1:nargout);
end
