% S = strtrunc (S, N)
%
% Cut a string, each row of a matrix or each string of a cell array to at most N characters.
% >> strtrunc ("kilometre", 4)
% ans = kilo
function s = strtrunc (s, n)
  if (nargin != 2)
    print_usage ();
  elseif (! (isscalar (n) && n >= 0))
    error ("strtrunc: length N must be a positive integer (N >= 0)");
  elseif (iscellstr (s))
    s = cellfun (@(one) strtrunc (one, n), s, "UniformOutput", false);
  elseif (ischar (s))
    s = s(:, 1:min (n, end));
  else
    error ("strtrunc: S must be a character string or a cell array of strings");
  end
end
