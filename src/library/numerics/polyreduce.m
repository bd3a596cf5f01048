% P = polyreduce (C)
%
% The polynomial C without its leading zeros.
% >> polyreduce ([0 0 7])
% ans = 7
function p = polyreduce (c)
  if (nargin < 1)
    print_usage ();
  elseif (! isvector (c) || isempty (c))
    error ("polyreduce: C must be a non-empty vector");
  end
  p = c(min ([find(c != 0, 1), numel(c)]):end);
end
