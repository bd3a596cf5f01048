% H = trimesh (TRIANGLES, X, Y, Z, C, PROPERTY, VALUE, ...)
% H = trimesh (TRIANGLES, X, Y)
%
% Draw the edges of a surface of triangles, as `trisurf` draws its faces.
% >> get (trimesh ([1, 2, 3], [0, 1, 0], [0, 0, 1], [1, 2, 3]), "edgecolor")
% ans = flat
function varargout = trimesh (varargin)
  data = sum (cumprod (cellfun ("isnumeric", varargin)));
  if (data < 3)
    print_usage ();
  elseif (data == 3)
    h = triplot (varargin{:});
  else
    h = trisurf (varargin{1:data}, "facecolor", "w", "edgecolor", "flat", varargin{data+1:end});
  end
  varargout = {h}(1:nargout);
end
