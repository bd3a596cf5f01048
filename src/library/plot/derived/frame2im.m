% [IMAGE, MAP] = frame2im (FRAME)
%
% The image in a frame from `getframe`, and its colour map if it has one.
% >> plot (1:3); size (frame2im (getframe (gcf)), 3)
% ans = 3
function [picture, map] = frame2im (frame)
  if (nargin < 1 || ! all (isfield (frame, {"cdata", "colormap"})))
    error ("frame2im: FRAME must be a struct with the fields colormap and cdata");
  end
  picture = cat (4, frame.cdata);
  map = frame(1).colormap;
end
