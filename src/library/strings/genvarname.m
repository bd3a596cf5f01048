% NAME = genvarname (S)
% NAME = genvarname (S, TAKEN)
%
% A valid variable name like S that is not among TAKEN. For a cell array, all the names differ.
% >> genvarname ("x", {"x", "x1"})
% ans = x2
function names = genvarname (given, taken = {})
  if (nargin < 1)
    print_usage ();
  elseif (! (ischar (given) || iscellstr (given)))
    error ("genvarname: STR must be a string or cellstr");
  end
  names = matlab.lang.makeValidName (cellstr (given));
  taken = cellstr (taken)(:);
  for k = 1:numel (names)
    [stem, count] = deal (names{k}, 0);
    while (any (strcmp (names{k}, taken)))
      names{k} = sprintf ("%s%d", stem, ++count);
    end
    taken{end + 1} = names{k};
  end
  if (ischar (given))
    names = names{1};
  end
end
