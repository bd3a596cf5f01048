% H = lightangle (AZIMUTH, ELEVATION)
% lightangle (H, AZIMUTH, ELEVATION)
%
% Add a light from the direction of these angles, which are as for `view`, or move the light H.
% >> get (lightangle (0, 90), "position")(3)
% ans = 1
function varargout = lightangle (varargin)
  if (nargin == 2)
    varargin = [{light()}, varargin];
  elseif (nargin != 3)
    print_usage ();
  end
  [h, az, el] = varargin{:};
  set (h, "position", [cosd(el) * sind(az), -cosd(el) * cosd(az), sind(el)]);
  varargout = {h}(1:nargout);
end
