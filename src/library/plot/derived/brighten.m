% brighten (BETA)
% MAP = brighten (MAP, BETA)
%
% Lighten the figure's colour map, or the given one, for BETA in (0, 1); darken it for (-1, 0).
% >> disp (brighten ([0.25, 1, 0], 0.5))
%    0.5000   1.0000        0
function varargout = brighten (map, beta)
  if (nargin == 1)
    [map, beta] = deal (colormap (), map);
  elseif (nargin != 2)
    print_usage ();
  end
  if (! (isscalar (beta) && abs (beta) < 1))
    error ("brighten: BETA must be a scalar in the range (-1,1)");
  end
  map .^= merge (beta > 0, 1 - beta, 1 / (1 + beta));
  if (nargout == 0)
    colormap (map);
  else
    varargout = {map};
  end
end
