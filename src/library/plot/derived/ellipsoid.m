% [X, Y, Z] = ellipsoid (XC, YC, ZC, XR, YR, ZR, N)
%
% An ellipsoid with this centre and these radii, as N by N faces (20 by default). Without outputs,
% draw it.
% >> [x, y, z] = ellipsoid (0, 0, 5, 1, 1, 2, 2); disp (z(:, 1)')
%    3   5   7
function varargout = ellipsoid (xc, yc, zc, xr, yr, zr, n = 20)
  if (nargin < 6)
    print_usage ();
  end
  [x, y, z] = sphere (n);
  varargout = {xr * x + xc, yr * y + yc, zr * z + zc};
  if (nargout == 0)
    surf (varargout{:});
    varargout = {};
  end
end
