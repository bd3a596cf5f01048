% N = strlength (S)
%
% The length of a string, or of each string in a cell array.
% >> sum (strlength ({"ab", "cde"}))
% ans = 5
function n = strlength (s)
  if (nargin < 1)
    print_usage ();
  elseif (ischar (s) && rows (s) <= 1)
    n = numel (s);
  elseif (iscellstr (s))
    n = cellfun ("numel", s);
  else
    error ("strlength: S must be a string or a cell array of strings");
  end
end
