% PIECES = split (S, DELIMITERS)
%
% A column of the pieces of S between any of the delimiters, which are a string or a cell array of
% strings. Without them, split at white space. A column of strings gives a row for each.
% >> split ("a,,b", ","){3}
% ans = b
function pieces = split (s, delimiters)
  if (nargin < 1)
    print_usage ();
  elseif (! ischar (s) && ! iscellstr (s))
    error ("split: S must be a string or a cell array of strings");
  elseif (nargin < 2)
    delimiters = {" ", "\t", "\n", "\r", "\v", "\f"};
  end
  cut = @(text) strsplit (text, delimiters, "CollapseDelimiters", false);
  if (ischar (s))
    s = {s};
  end
  pieces = cellfun (cut, s(:), "UniformOutput", false);
  if (any (diff (cellfun ("numel", pieces))))
    error ("split: each string must have the same number of delimiters");
  end
  pieces = vertcat (pieces{:});
  if (isscalar (s))
    pieces = pieces';
  end
end
