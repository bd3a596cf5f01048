function total = checksum (value)
  % A number that depends on the size of VALUE and on an even sample of its elements.
  if (isa (value, "containers.Map"))
    value = values (value);
  elseif (isstruct (value))
    value = struct2cell (value);
  end
  total = sum (size (value) .* sqrt (1:ndims (value)));
  if (issparse (value))
    [row, column, element] = find (value);
    total += checksum (row) + 2 * checksum (column) + checksum (full (element));
  elseif (iscell (value))
    for k = 1:ceil (numel (value) / 20):numel (value)
      total += checksum (value{k}) * (1 + mod (k, 7));
    end
  elseif (! isempty (value))
    sample = double (value(1:2 * floor (numel (value) / 2000) + 1:end))(:);
    sample(! isfinite (sample)) = 7;
    total += sum (abs (sample + 0.3 + 0.2i) .* sqrt (1:numel (sample))');
  end
end
