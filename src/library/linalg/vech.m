% V = vech (A)
%
% The elements on and below the diagonal of a square matrix, column by column.
% >> disp (vech ([1 2; 3 4])')
%    1   3   4
function v = vech (a)
  if (nargin != 1)
    print_usage ();
  elseif (! issquare (a))
    error ("vech: X must be square");
  end
  v = a(tril (true (size (a))));
end
