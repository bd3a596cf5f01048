% M = moment (X, P)
% M = moment (X, P, TYPE, DIM)
%
% The mean of (X - mean (X)) .^ P. TYPE may have "r" to leave X as it is, and "a" to take magnitudes.
% >> moment ([1 2 3], 2)
% ans = 0.6667
function m = moment (x, p, varargin)
  if (nargin < 2 || nargin > 4)
    print_usage ();
  elseif (! (isnumeric (p) && isscalar (p)))
    error ("moment: P must be a numeric scalar");
  end
  is_word = cellfun ("ischar", varargin);
  [type, dim] = deal ([varargin{is_word}], varargin(! is_word));
  if (! any (type == "r"))
    x = center (x, dim{:});
  end
  if (any (type == "a"))
    x = abs (x);
  end
  m = mean (x .^ p, dim{:});
end
