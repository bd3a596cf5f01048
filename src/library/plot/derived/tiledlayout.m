% H = tiledlayout (ROWS, COLUMNS)
% H = tiledlayout ("flow")
%
% Clear the figure and plan a grid of axes, which `nexttile` makes. H is the figure. The options
% "TileSpacing" and "Padding" are accepted, but the spacing is always automatic.
% >> tiledlayout (1, 2); nexttile; nexttile; numel (get (gcf, "children"))
% ans = 2
function varargout = tiledlayout (varargin)
  shape = [];
  if (nargin >= 2 && isnumeric (varargin{1}))
    shape = [varargin{1:2}];
  elseif (nargin > 0 && ! strcmpi (varargin{1}, "flow"))
    print_usage ();
  end
  cellfun (@(name) validatestring (name, {"TileSpacing", "Padding"}, "tiledlayout"),
           varargin(2 + ! isempty (shape):2:end), "UniformOutput", false);
  setappdata (clf (), "__tiles__", struct ("shape", shape, "axes", []));
  varargout = {gcf()}(1:nargout);
end
