% datetick (AXIS, FORMAT, "keeplimits", "keepticks")
%
% Label the ticks of an axis, "x" by default, as dates, in a format of `datestr`.
% >> plot (datenum (2020, 3, 1:5), 1:5); datetick ("x", "mmm"); xticklabels (){1}
% ans = Mar
function datetick (varargin)
  varargin(strcmpi (varargin, "keeplimits") | strcmpi (varargin, "keepticks")) = [];
  h = gca ();
  if (! isempty (varargin) && isaxes (varargin{1}))
    h = varargin{1};
    varargin(1) = [];
  end
  if (isempty (varargin) || ! any (strcmp (varargin{1}, {"x", "y", "z"})))
    varargin = [{"x"}, varargin];
  end
  name = varargin{1};
  ticks = get (h, [name "tick"]);
  if (numel (varargin) < 2)
    varargin{2} = merge (range (ticks) < 2, "HH:MM", "yyyy-mm-dd");
  end
  set (h, [name "tick"], ticks, [name "ticklabel"], cellstr (datestr (ticks(:), varargin{2:end})));
end
