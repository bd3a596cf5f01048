% S = untabify (T, WIDTH)
%
% Replace each tab with spaces up to the next multiple of WIDTH (8) columns. T may be a cell array.
% >> untabify ("a\tb", 4)
% ans = a   b
function s = untabify (s, width = 8)
  if (nargin < 1)
    print_usage ();
  elseif (iscellstr (s))
    s = cellfun (@(one) untabify (one, width), s, "UniformOutput", false);
  elseif (! ischar (s))
    error ("untabify: T must be a string or cellstring");
  elseif (rows (s) > 1)
    s = char (untabify (num2cell (s, 2), width));
  else
    while (k = find (s == "\t", 1))
      s = [s(1:k - 1), blanks(width - mod (k - 1, width)), s(k + 1:end)];
    end
  end
end
