% [X, Y] = __paired_columns__ (WHO, X, Y)
%
% Two floating-point tables with one row for each observation.
% >> rows (__paired_columns__ ("kendall", [1 2 3], [4 5 6]))
% ans = 3
function [x, y] = __paired_columns__ (who, x, y)
  x = as_table (who, x);
  y = as_table (who, y);
  if (rows (x) != rows (y))
    error ("%s: X and Y must have the same number of observations", who);
  end
end

function x = as_table (who, x)
  if (! ((isnumeric (x) || islogical (x)) && ndims (x) == 2))
    error ("%s: X and Y must be numeric matrices or vectors", who);
  elseif (! isfloat (x))
    x = double (x);
  end
  if (isrow (x))
    x = x.';
  end
end
