% rotate (H, DIRECTION, DEGREES, ORIGIN)
%
% Turn lines, surfaces and patches about an axis through ORIGIN (the centre of the axes). DIRECTION
% is [X, Y, Z], or [AZIMUTH, ELEVATION] in degrees.
% >> h = plot ([0, 1], [0, 0]); rotate (h, [0, 0, 1], 90, [0, 0, 0]); get (h, "ydata")(2)
% ans = 1
function rotate (h, direction, degrees, origin)
  if (nargin < 3)
    print_usage ();
  elseif (numel (direction) == 2)
    [x, y, z] = sph2cart (deg2rad (direction(1)), deg2rad (direction(2)), 1);
    direction = [x, y, z];
  elseif (numel (direction) != 3 || ! any (direction))
    error ("rotate: DIRECTION must be a vector of two angles or three coordinates");
  end
  if (nargin < 4)
    owner = get (h(1), "parent");
    origin = mean ([get(owner, "xlim"); get(owner, "ylim"); get(owner, "zlim")], 2);
  end
  u = direction(:) / norm (direction);
  across = [0, -u(3), u(2); u(3), 0, -u(1); -u(2), u(1), 0];
  rotation = eye (3) + sind (degrees) * across + (1 - cosd (degrees)) * across ^ 2;
  turned = @(points) (points - origin(:)') * rotation' + origin(:)';
  for series = h(:)'
    if (strcmp (get (series, "type"), "patch") && ! isempty (get (series, "vertices")))
      set (series, "vertices", turned (postpad (get (series, "vertices"), 3, 0, 2)));
      continue;
    end
    [x, y, z] = deal (get (series, "xdata"), get (series, "ydata"), get (series, "zdata"));
    if (isempty (z))
      z = zeros (size (x));
    elseif (! size_equal (x, y, z))
      [x, y] = meshgrid (x, y);
    end
    points = turned ([x(:), y(:), z(:)]);
    part = @(dim) reshape (points(:, dim), size (z));
    set (series, "xdata", part (1), "ydata", part (2), "zdata", part (3));
  end
end
