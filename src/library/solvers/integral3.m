% Q = integral3 (F, XA, XB, YA, YB, ZA, ZB, NAME, VALUE, ...)
%
% The triple integral of F (x, y, z), which takes arrays. YA and YB may be functions of x, and ZA
% and ZB functions of x and y. The options are those of integral2.
% >> integral3 (@(x, y, z) x .* y .* z, 0, 1, 0, 1, 0, 1)
% ans = 0.1250
function q = integral3 (f, xa, xb, ya, yb, za, zb, varargin)
  if (nargin < 7)
    print_usage ();
  end
  slice = @(x) integral2 (at (f, x), limit (ya, x), limit (yb, x), at (za, x), at (zb, x), varargin{:});
  q = integral (@(x) arrayfun (slice, x), xa, xb, varargin{:});
end

function y = limit (y, x)
  if (is_function_handle (y))
    y = y (x);
  end
end

% A function with its first argument fixed.
function g = at (f, x)
  g = f;
  if (is_function_handle (f))
    g = @(y, varargin) f (x + zeros (size (y)), y, varargin{:});
  end
end
