% VI = interp3 (X, Y, Z, V, XI, YI, ZI)
% VI = interp3 (V, XI, YI, ZI)
% VI = interp3 (V, N)
% VI = interp3 (..., METHOD, OUTSIDE)
%
% As interpn, for a grid from meshgrid: X runs along the rows of V and Y down its columns.
% >> interp3 (reshape (1:8, 2, 2, 2), 2, 1, 1.5)
% ans = 5
function vi = interp3 (varargin)
  count = find ([cellfun("ischar", varargin), true], 1) - 1;
  if (count == 7)
    varargin([1, 2, 5, 6]) = varargin([2, 1, 6, 5]);
  elseif (count == 4)
    varargin([2, 3]) = varargin([3, 2]);
  elseif (count != 1 && count != 2)
    print_usage ();
  end
  if (ndims (varargin{1 + 3 * (count == 7)}) != 3)
    error ("interp3: V must be a 3-D array of values");
  end
  vi = interpn (varargin{:});
end
