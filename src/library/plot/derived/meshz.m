% H = meshz (Z)
% H = meshz (X, Y, Z, C, PROPERTY, VALUE, ...)
%
% Draw a mesh with a curtain that hangs from its edges to its lowest level.
% >> rows (get (meshz ([1, 2; 3, 4]), "zdata"))
% ans = 4
function varargout = meshz (varargin)
  count = find ([! cellfun("isnumeric", varargin), true], 1) - 1;
  if (count < 1 || count > 4)
    print_usage ();
  end
  grids = varargin(1:count);
  if (count < 3)
    grids = [{1:columns(grids{1}), 1:rows(grids{1})}, grids];
  end
  if (isvector (grids{1}) && isvector (grids{2}))
    [grids{1:2}] = meshgrid (grids{1:2});
  end
  if (numel (grids) == 3)
    grids{4} = grids{3};
  end
  grids = cellfun (@(g) g([1, 1:end, end], [1, 1:end, end], :), grids, "UniformOutput", false);
  grids{3}([1, end], :) = grids{3}(:, [1, end]) = min (grids{3}(:));
  varargout = {mesh(grids{:}, varargin{count + 1:end})}(1:nargout);
end
