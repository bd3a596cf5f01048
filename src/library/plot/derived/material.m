% material shiny | dull | metal | default
% material ([AMBIENT, DIFFUSE, SPECULAR, EXPONENT, REFLECTANCE])
%
% How the surfaces and patches take the light. Highlights are not drawn.
% >> h = surf (peaks (5)); material dull; get (h, "specularstrength")
% ans = 0
function material (varargin)
  if (nargin == 1)
    varargin = {gca(), varargin{1}};
  elseif (nargin != 2)
    print_usage ();
  end
  [roots, levels] = varargin{:};
  if (ischar (levels))
    kinds = struct ("shiny", [0.3, 0.6, 0.9, 20, 1], "dull", [0.3, 0.8, 0, 10, 1],
                    "metal", [0.3, 0.3, 1, 25, 0.5], "default", [0.3, 0.6, 0.9, 10, 1]);
    levels = kinds.(validatestring (levels, fieldnames (kinds), "material"));
  end
  names = {"ambientstrength", "diffusestrength", "specularstrength", "specularexponent", ...
           "specularcolorreflectance"};
  set (findobj (roots, "-property", names{1}), names(1:numel (levels)), num2cell (levels(:)'));
end
