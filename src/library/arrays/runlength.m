% [COUNT, VALUE] = runlength (X)
%
% The length and the value of each run of equal elements in a vector.
% >> disp (runlength ([2 2 0 4 4 4]))
%    2   1   3
function [count, value] = runlength (x)
  if (nargin != 1)
    print_usage ();
  elseif (! ((isnumeric (x) || islogical (x)) && isvector (x)))
    error ("runlength: X must be a numeric vector");
  end
  x = x(:).';
  ends = find ([x(1:end - 1) != x(2:end), ! isempty(x)]);
  count = diff ([0, ends]);
  value = x(ends);
end
