% S = spconvert (M)
%
% The sparse matrix for a table whose rows are [i, j, value] or [i, j, real, imaginary].
% >> size (spconvert ([1 1 5; 3 2 0]), 1)
% ans = 3
function s = spconvert (m)
  if (nargin != 1)
    print_usage ();
  elseif (issparse (m))
    s = m;
  elseif (ismatrix (m) && columns (m) == 3)
    s = sparse (m(:, 1), m(:, 2), m(:, 3));
  elseif (ismatrix (m) && columns (m) == 4)
    s = sparse (m(:, 1), m(:, 2), complex (m(:, 3), m(:, 4)));
  else
    error ("spconvert: argument must be sparse or real matrix with 3 or 4 columns");
  end
end
