% Y = repelems (X, R)
%
% A row with X(R(1, k)) repeated R(2, k) times, for each column of R.
% >> disp (repelems ([7 8], [1 2; 2 1]))
%    7   7   8
function y = repelems (x, r)
  if (nargin != 2)
    print_usage ();
  elseif (rows (r) != 2 || ! ismatrix (r))
    error ("repelems: R must be a matrix with two rows");
  end
  y = reshape (x(repelem (r(1, :), r(2, :))), 1, []);
end
