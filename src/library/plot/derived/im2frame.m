% FRAME = im2frame (RGB)
% FRAME = im2frame (INDEXES, MAP)
%
% A frame for `movie` from an image.
% >> fieldnames (im2frame (zeros (2, 2, 3))){1}
% ans = cdata
function frame = im2frame (picture, map = [])
  if (nargin < 1)
    print_usage ();
  end
  frame = struct ("cdata", num2cell (picture, 1:3)(:)', "colormap", map);
end
