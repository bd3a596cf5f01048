% H = rose (ANGLES, BINS)
% [THETA, R] = rose (ANGLES, BINS)
%
% Draw a histogram of angles on polar axes, or give its outline. BINS is a count, 20 by default, or
% the centres of the bins.
% >> [theta, r] = rose ([1, 2, 4], 2); disp (r')
%    0   2   2   0   0   1   1   0
function varargout = rose (angles, bins = 20)
  if (nargin < 1)
    print_usage ();
  elseif (isscalar (bins))
    bins = ((1:bins) - 0.5) * 2 * pi / bins;
  end
  bins = sort (mod (bins(:)', 2 * pi));
  seam = (bins(1) + bins(end)) / 2 - pi;
  edges = [seam, (bins(1:end-1) + bins(2:end)) / 2, seam + 2 * pi];
  counts = hist (mod (angles(:) - seam, 2 * pi) + seam, bins)(:)';
  theta = [0 * bins; edges(1:end-1); edges(2:end); 0 * bins](:);
  r = ([0; 1; 1; 0] * counts)(:);
  if (nargout > 1)
    varargout = {theta, r};
  else
    varargout = {polar(theta, r)}(1:nargout);
  end
end
