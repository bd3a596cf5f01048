% SLOPES = __field_slopes__ (NAME, X, Y, ..., FX, FY, ...)
%
% For curl and divergence: SLOPES{i, j} is the derivative of component i along coordinate j.
% >> __field_slopes__ ("curl", [1 3; 1 3], ones (2)){1, 1}(1)
% ans = 2
function slopes = __field_slopes__ (name, varargin)
  n = 2 + (mod (numel (varargin), 3) == 0);
  field = varargin(end - n + 1:end);
  if (! size_equal (field{:}) || ndims (field{1}) != n)
    error ("%s: the components must be arrays of the same size with %d dimensions", name, n);
  end
  spacing = varargin(1:end - n);
  for k = 1:numel (spacing)
    if (! isvector (spacing{k}))
      line = {1, 1, 1};
      line{[2, 1, 3](k)} = ":";
      spacing{k} = spacing{k}(line{:})(:);
    end
  end
  slopes = cell (n);
  for k = 1:n
    [slopes{k, :}] = gradient (field{k}, spacing{:});
  end
end
