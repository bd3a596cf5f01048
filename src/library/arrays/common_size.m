% [ERR, A, B, ...] = common_size (A, B, ...)
%
% Expand the scalars among the arguments to the size of the others. ERR is 1 if those differ.
% >> [~, a] = common_size (5, [1 2]); disp (a)
%    5   5
function [err, varargout] = common_size (varargin)
  if (nargin < 2)
    error ("common_size: only makes sense if nargin >= 2");
  end
  varargout = varargin;
  is_scalar = cellfun ("numel", varargin) == 1;
  arrays = varargin(! is_scalar);
  err = double (! size_equal (arrays{:}));
  for k = find (is_scalar & ! err & ! isempty (arrays))
    varargout{k} = repmat (varargin{k}, size (arrays{1}));
  end
end
