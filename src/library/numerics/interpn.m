% VI = interpn (X1, X2, ..., V, Y1, Y2, ...)
% VI = interpn (V, Y1, Y2, ...)
% VI = interpn (V, M)
% VI = interpn (..., METHOD, OUTSIDE)
%
% Interpolate the array V, given on a grid of vectors or of arrays from ndgrid, at the points Y, or
% with each cell halved M (1) times. Vectors Y of different shapes span a grid. METHOD is "linear",
% "nearest" or "spline". Points outside the grid get OUTSIDE (NA).
% >> interpn ([1 2; 3 4], 1.5, 1.5)
% ans = 2.5000
function vi = interpn (varargin)
  [method, outside] = deal ("linear", NA);
  last = find (cellfun ("ischar", varargin), 1);
  if (! isempty (last))
    method = lower (strrep (varargin{last}, "*", ""));
    outside = [varargin(last + 1:end), {NA}]{1};
    varargin(last:end) = [];
  end
  if (isempty (varargin))
    print_usage ();
  elseif (! any (strcmp (method, {"linear", "nearest", "spline"})))
    error ("interpn: METHOD must be \"linear\", \"nearest\" or \"spline\"");
  end
  [x, v, y] = split_arguments (varargin);
  n = numel (x);
  if (! size_equal (y{:}))
    if (! all (cellfun (@isvector, y)))
      error ("interpn: incorrect size of the points' coordinates");
    end
    [y{:}] = ndgrid (y{:});
  end
  is_inside = true (size (y{1}));
  for k = 1:n
    is_inside &= min (x{k}) <= y{k} & y{k} <= max (x{k});
  end
  y = cellfun (@(points) points(is_inside)(:), y, "UniformOutput", false);
  vi = repmat (cast (outside, class (v)), size (is_inside));
  if (strcmp (method, "spline"))
    vi(is_inside) = by_splines (x, v, y);
  else
    vi(is_inside) = by_corners (x, v, y, strcmp (method, "nearest"));
  end
end

function [x, v, y] = split_arguments (args)
  v = args{1};
  n = ndims (v);
  if (numel (args) <= 2 || (numel (args) == n + 1 && (! isvector (v) || n > 2)))
    x = arrayfun (@(len) (1:len)', size (v), "UniformOutput", false);
    y = args(2:end);
    if (numel (args) <= 2)
      step = 2 ^ -[y, {1}]{1};
      y = cellfun (@(line) 1:step:line(end), x, "UniformOutput", false);
      [y{:}] = ndgrid (y{:});
    end
  elseif (mod (numel (args), 2))
    n = (numel (args) - 1) / 2;
    [x, v, y] = deal (args(1:n), args{n + 1}, args(n + 2:end));
    if (n == 1)
      v = v(:);
    end
    for k = 1:n
      if (! isvector (x{k}))
        x{k} = x{k}(1 + (0:size (x{k}, k) - 1) * prod (size (x{k})(1:k - 1)));
      end
      x{k} = x{k}(:);
    end
  else
    error ("interpn: wrong number or incorrectly formatted input arguments");
  end
  lengths = cellfun ("numel", x);
  if (! isequal (lengths, size (v, 1:n)) || prod (lengths) != numel (v) || any (lengths < 2))
    error ("interpn: dimensional mismatch");
  elseif (! all (cellfun (@(line) all (diff (line) > 0) || all (diff (line) < 0), x)))
    error ("interpn: the grid's coordinates must be strictly monotonic");
  elseif (! isfloat (v))
    v = double (v);
  end
end

function total = by_corners (x, v, y, is_nearest)
  n = numel (x);
  strides = cumprod ([1, size(v)])(1:n);
  first = 1;
  for k = 1:n
    at = lookup (x{k}, y{k}, "lr");
    share{k} = (y{k} - x{k}(at)) ./ (x{k}(at + 1) - x{k}(at));
    first += (at - 1 + (is_nearest & share{k} >= 0.5)) * strides(k);
  end
  if (is_nearest)
    total = v(first);
    return;
  end
  total = 0;
  for corner = dec2bin (0:2 ^ n - 1)' == "1"
    weight = 1;
    for k = 1:n
      weight = weight .* merge (corner(k), share{k}, 1 - share{k});
    end
    term = weight .* v(first + strides * corner);
    % A corner without weight must not spread its NaN.
    term(weight == 0) = 0;
    total += term;
  end
end

function total = by_splines (x, v, y)
  cardinal = cellfun (@(line) spline (line, eye (numel (line))), x, "UniformOutput", false);
  total = zeros (size (y{1}));
  batch = ceil (1e6 / numel (v) * rows (v));
  for first = 1:batch:numel (total)
    part = first:min (first + batch - 1, numel (total));
    weights = @(k) reshape (ppval (cardinal{k}, y{k}(part)'), [], numel (part)).';
    sums = weights (1) * v(:, :);
    for k = 2:numel (x)
      sums = sum (reshape (sums, numel (part), numel (x{k}), []) .* weights (k), 2);
    end
    total(part) = sums;
  end
end
