% B = pagetranspose (A)
%
% Transpose each page of A.
% >> disp (size (pagetranspose (ones (2, 3, 4))))
%    3   2   4
function b = pagetranspose (a)
  if (nargin != 1)
    print_usage ();
  end
  b = permute (a, [2, 1, 3:ndims(a)]);
end
