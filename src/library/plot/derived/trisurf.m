% H = trisurf (TRIANGLES, X, Y, Z, C, PROPERTY, VALUE, ...)
%
% Draw a surface of triangles, each a row of point numbers, coloured by C or by height.
% >> get (trisurf ([1, 2, 3], [0, 1, 0], [0, 0, 1], [1, 2, 3]), "type")
% ans = patch
function varargout = trisurf (triangles, x, y, z, varargin)
  if (nargin < 4)
    print_usage ();
  end
  colors = z;
  if (! isempty (varargin) && isnumeric (varargin{1}))
    colors = varargin{1};
    varargin(1) = [];
  end
  if (isvector (colors) || numel (colors) == numel (z))
    colors = colors(:);
  end
  newplot ();
  h = patch ("faces", triangles, "vertices", [x(:), y(:), z(:)], "facevertexcdata", colors,
             "facecolor", "flat", varargin{:});
  if (! ishold ())
    view (3);
    grid on;
  end
  varargout = {h}(1:nargout);
end
