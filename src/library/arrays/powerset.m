% P = powerset (A)
%
% A cell array of all the subsets of the elements of A.
% >> numel (powerset ([1 2 3]))
% ans = 8
function p = powerset (a)
  if (nargin != 1)
    print_usage ();
  end
  a = unique (a);
  if (numel (a) > 32)
    error ("powerset: not available for more than 32 elements");
  elseif (isempty (a))
    p = {};
    return;
  end
  is_member = mod (floor ((0:2 ^ numel (a) - 1) ./ 2 .^ (0:numel (a) - 1)'), 2) > 0;
  [members, ~] = find (is_member);
  last = cumsum (sum (is_member, 1));
  joined = reshape (a(members), merge (isrow (a), [1, last(end)], [last(end), 1]));
  p = cellslices (joined, [0, last(1:end - 1)] + 1, last, 1 + isrow (a));
end
