% AREA = rectint (A, B)
%
% The area that each rectangle of A shares with each of B. A row is [x, y, width, height].
% >> rectint ([0 0 2 2], [1 1 2 2])
% ans = 1
function area = rectint (a, b)
  if (nargin != 2)
    print_usage ();
  elseif (columns (a) != 4 || columns (b) != 4)
    error ("rectint: A and B must have 4 columns");
  end
  shared = @(k) max (0, min (a(:, k) + a(:, k + 2), (b(:, k) + b(:, k + 2))') - max (a(:, k), b(:, k)'));
  area = shared (1) .* shared (2);
end
