% D = divergence (X, Y, FX, FY)
% D = divergence (X, Y, Z, FX, FY, FZ)
%
% The divergence of a field on a grid from meshgrid. Without coordinates the spacing is 1.
% >> [x, y] = meshgrid (1:3); divergence (x, y)(1)
% ans = 2
function d = divergence (varargin)
  if (! any (nargin == [2, 3, 4, 6]))
    print_usage ();
  end
  slopes = __field_slopes__ ("divergence", varargin{:});
  d = slopes{1, 1};
  for k = 2:rows (slopes)
    d += slopes{k, k};
  end
end
