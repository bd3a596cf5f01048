% S = isosurface (X, Y, Z, V, LEVEL, C)
% S = isosurface (V, LEVEL, C)
% [FACES, VERTICES, COLORS] = isosurface (...)
%
% The triangles on which the volume V has the value LEVEL (its mean by default), as a struct for
% patch. Each cell of the grid is cut into six tetrahedra. C, of the size of V, colours the
% vertices. With no result, draw the surface.
% >> [f, p] = isosurface (cat (3, [0, 0; 0, 0], [4, 4; 4, 4]), 1); unique (p(:, 3))
% ans = 1.2500
function [faces, vertices, colors] = isosurface (varargin)
  count = numel (varargin);
  if (count < 1 || count > 6 || ! all (cellfun ("isreal", varargin)) || any (cellfun (@ischar, varargin)))
    print_usage ();
  elseif (count < 4)
    [m, n, p] = size (varargin{1});
    varargin = [{1:n, 1:m, 1:p}, varargin];
  end
  varargin(end + 1:6) = {[]};
  [x, y, z, v, level, c] = varargin{:};
  if (isvector (x))
    [x, y, z] = meshgrid (x, y, z);
  end
  if (ndims (v) != 3 || any (size (v) < 2) || ! size_equal (x, y, z, v))
    error ("isosurface: V must be at least 2x2x2, and X, Y and Z must match its size");
  elseif (numel (level) > 1 || ! (isempty (c) || size_equal (c, v)))
    error ("isosurface: LEVEL must be a scalar, and C must have the size of V");
  end
  excess = double (v(:));
  excess -= [level, mean(excess(isfinite (excess)))](1);
  [edges, ~, corners] = unique (crossed_edges (excess, size (v)), "rows");
  share = excess(edges(:, 1)) ./ (excess(edges(:, 1)) - excess(edges(:, 2)));
  between = @(grid) grid(edges(:, 1)) .* (1 - share) + grid(edges(:, 2)) .* share;
  surface.faces = reshape (corners, 3, [])';
  surface.vertices = [between(x), between(y), between(z)];
  colors = [];
  if (! isempty (c))
    surface.facevertexcdata = colors = between (c);
  end
  if (nargout == 0)
    draw (surface);
  elseif (nargout == 1)
    faces = surface;
  else
    [faces, vertices] = deal (surface.faces, surface.vertices);
  end
end

% A row for each corner of each triangle: the grid points below and above the level around it.
function edges = crossed_edges (excess, dims)
  origins = reshape (1:prod (dims), dims)(1:end - 1, 1:end - 1, 1:end - 1)(:);
  % The edges that carry the triangles, by how many of the sorted corners are below the level.
  cuts = {[1, 1, 1; 2, 3, 4], [1, 1, 2, 1, 2, 2; 3, 4, 4, 3, 4, 3], [1, 2, 3; 4, 4, 4]};
  edges = zeros (0, 2);
  for steps = perms ([1, dims(1), dims(1) * dims(2)])'
    points = origins' + cumsum ([0; steps]);
    [values, order] = sort (excess(points));
    points = points(order + 4 * (0:columns (points) - 1));
    below = sum (values < 0) .* all (isfinite (values));
    for count = 1:3
      ends = @(side) points(cuts{count}(side, :), below == count)(:);
      edges = [edges; ends(1), ends(2)];
    end
  end
end

function draw (surface)
  if (isfield (surface, "facevertexcdata"))
    patch (surface, "facecolor", "interp", "edgecolor", "none");
  else
    patch (surface, "facecolor", "g", "edgecolor", "none");
  end
  view (3);
  camlight ();
end
