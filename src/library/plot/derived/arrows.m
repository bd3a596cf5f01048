% [X, Y, STYLE] = __arrows__ (U, V, STYLE...)
% [X, Y, STYLE] = __arrows__ (Z, STYLE...)
%
% For `compass` and `feather`: the outline of an arrow from the origin in each column.
% >> __arrows__ (5, 0)(2)
% ans = 5
function [x, y, varargin] = __arrows__ (z, varargin)
  if (! isempty (varargin) && isnumeric (varargin{1}))
    z = z(:) + 1i * varargin{1}(:);
    varargin(1) = [];
  end
  outline = [0; 1; 0.85 + 0.06i; 1; 0.85 - 0.06i] * z(:).';
  x = real (outline);
  y = imag (outline);
  if (isempty (varargin))
    varargin = {"b"};
  end
end
