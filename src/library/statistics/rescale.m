% B = rescale (A, LOW, HIGH, "inputmin", LEAST, "inputmax", MOST)
%
% Map the range of A linearly onto [LOW, HIGH], by default [0, 1]. Elements outside [LEAST, MOST]
% are first moved to its ends.
% >> rescale ([2 4 10])(2)
% ans = 0.2500
function b = rescale (a, varargin)
  if (nargin < 1 || mod (numel (varargin), 2))
    print_usage ();
  elseif (! (isnumeric (a) || islogical (a)))
    error ("rescale: A must be a numeric or logical matrix");
  elseif (! isfloat (a))
    a = double (a);
  end
  [low, high, least, most] = deal (0, 1, min (a(:)), max (a(:)));
  for k = 1:2:numel (varargin)
    if (k == 1 && ! ischar (varargin{1}))
      [low, high] = varargin{1:2};
    elseif (strcmpi (varargin{k}, "inputmin"))
      least = varargin{k + 1};
    elseif (strcmpi (varargin{k}, "inputmax"))
      most = varargin{k + 1};
    else
      error ('rescale: the options are "inputmin" and "inputmax"');
    end
  end
  b = a;
  if (! isempty (a))
    width = most - least;
    b = low + (min (max (a, least), most) - least) ./ (width + (width == 0)) .* (high - low);
    b(isnan (a)) = NaN;
  end
end
