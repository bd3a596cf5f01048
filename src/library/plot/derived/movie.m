% movie (FRAMES, REPEATS, RATE)
%
% Show the frames from `getframe` in turn. They play once, as fast as they can be shown.
% >> plot (1:3); movie (getframe ()); get (get (gca, "children"), "type")
% ans = image
function movie (frames, varargin)
  if (nargin > 1 && ! isstruct (frames))
    frames = varargin{1};
  end
  if (nargin < 1 || ! isfield (frames, "cdata"))
    error ("movie: MOV must be a frame struct array");
  end
  h = imshow (frames(1).cdata);
  for frame = frames(:)'
    set (h, "cdata", frame.cdata);
    if (! isempty (frame.colormap))
      colormap (frame.colormap);
    end
    drawnow ();
  end
end
