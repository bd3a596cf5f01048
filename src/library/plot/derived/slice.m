% H = slice (X, Y, Z, V, SX, SY, SZ, METHOD)
% H = slice (V, SX, SY, SZ, METHOD)
%
% Colour planes through a volume by its values. SX, SY and SZ list where the planes cut each axis,
% or are three matrices that give one surface.
% >> numel (slice (ones (3, 3, 3), 2, [1, 3], []))
% ans = 3
function varargout = slice (varargin)
  data = sum (cellfun ("isnumeric", varargin));
  if (data == 4)
    [m, n, p] = size (varargin{1});
    varargin = [{1:n, 1:m, 1:p}, varargin];
  elseif (data != 7)
    print_usage ();
  end
  [x, y, z, v] = varargin{1:4};
  if (! isvector (x))
    [x, y, z] = deal (x(1, :, 1), y(:, 1, 1), z(1, 1, :));
  end
  along = {x(:)', y(:)', z(:)'};
  sheets = {varargin(5:7)};
  if (min (size (varargin{5})) < 2)
    sheets = {};
    for dim = 1:3
      for cut = num2cell (varargin{4 + dim}(:)')
        plane = along;
        plane(dim) = cut;
        [plane{:}] = meshgrid (plane{:});
        sheets{end+1} = cellfun (@squeeze, plane, "UniformOutput", false);
      end
    end
  end
  newplot ();
  h = cellfun (@(at) surface (at{:}, interp3 (along{:}, v, at{:}, varargin{8:end})), sheets(:));
  if (! ishold ())
    view (3);
    grid on;
  end
  varargout = {h}(1:nargout);
end
