% [LOWER, UPPER] = bandwidth (A)
% WIDTH = bandwidth (A, "lower" or "upper")
%
% How many diagonals below and above the main one reach the farthest element that is not zero.
% >> bandwidth ([1 2; 0 3], "upper")
% ans = 1
function [below, above] = bandwidth (A, side = "lower")
  if (nargin < 1)
    print_usage ();
  elseif (! ((isnumeric (A) || islogical (A)) && ndims (A) == 2))
    error ("bandwidth: A must be a 2-D numeric or logical matrix");
  elseif (! any (strcmpi (side, {"lower", "upper"})))
    error ('bandwidth: TYPE must be "lower" or "upper"');
  end
  [row, col] = find (A);
  below = max ([0; row(:) - col(:)]);
  above = max ([0; col(:) - row(:)]);
  if (strcmpi (side, "upper"))
    below = above;
  end
end
