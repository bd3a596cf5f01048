% NAMES = symvar (FORMULA)
%
% The variables in the text of a formula, as a sorted cell array.
% >> symvar ("y * sin (x) + pi"){1}
% ans = x
function names = symvar (formula)
  if (nargin != 1)
    print_usage ();
  end
  names = argnames (inline (formula));
end
