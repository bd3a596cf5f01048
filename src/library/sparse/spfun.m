% Y = spfun (F, S)
%
% Apply F to the elements of S that are not zero, and give a sparse matrix.
% >> full (spfun (@exp, [0 1]))(1)
% ans = 0
function y = spfun (f, s)
  if (nargin != 2)
    print_usage ();
  end
  [i, j, values] = find (s);
  y = sparse (i, j, feval (f, values), rows (s), columns (s));
end
