% P = powerset (A)
%
% A cell array of all the subsets of the elements of A.
% >> numel (powerset ([1 2 3]))
% ans = 8
function p = powerset (a)
  if (nargin != 1)
    print_usage ();
  end
  a = unique (a)(:).';
  if (numel (a) > 32)
    error ("powerset: not available for more than 32 elements");
  end
  bits = 2 .^ (0:numel (a) - 1);
  p = arrayfun (@(k) a(bitand (k, bits) > 0), 0:2 ^ numel (a) - 1, "UniformOutput", false);
  p{1} = a([]);
end
