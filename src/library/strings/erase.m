% S = erase (S, PATTERN)
%
% Remove every occurrence of PATTERN from S. Either may be a cell array of strings.
% >> erase ("12 kg", " kg")
% ans = 12
function s = erase (s, pattern)
  if (nargin != 2)
    print_usage ();
  elseif (! (ischar (s) || iscellstr (s)) || ! (ischar (pattern) || iscellstr (pattern)))
    error ("erase: STR and PTN must be strings or cell arrays of strings");
  elseif (ischar (s) && rows (s) > 1)
    s = char (erase (cellstr (s), pattern));
    return;
  elseif (ischar (pattern))
    pattern = num2cell (pattern, 2);
  end
  pattern = pattern(! cellfun ("isempty", pattern));
  literals = cellfun (@(text) regexptranslate ("escape", text), pattern, "UniformOutput", false);
  if (! isempty (literals))
    s = regexprep (s, strjoin (literals(:)', "|"), "");
  end
end
