% B = rotdim (A, N, PLANE)
%
% Turn A by N (1) quarter turns anticlockwise, in the plane of two dimensions: by default the first
% two that are longer than 1.
% >> disp (rotdim ([1 2; 3 4])(1, :))
%    2   4
function a = rotdim (a, n = 1, plane = [])
  if (nargin < 1)
    print_usage ();
  elseif (isempty (plane))
    plane = sort (unique ([find(size (a) != 1), 1, 2], "stable")(1:2));
  elseif (numel (plane) != 2 || plane(1) == plane(2) || any (plane < 1 | plane > ndims (a)))
    error ("rotdim: PLANE must be a 2-element integer vector defining a valid PLANE");
  end
  order = [sort(plane(:)'), setdiff(1:ndims (a), plane)];
  a = ipermute (rot90 (permute (a, order), [n, 1](1)), order);
end
