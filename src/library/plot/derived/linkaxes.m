% linkaxes (AXES, "xy" | "x" | "y" | "off")
%
% Give the axes the same limits, wide enough for all. Limits that are set later are not passed on.
% >> a = subplot (211); plot (1:3); b = subplot (212); plot (1:9); linkaxes ([a, b]); xlim (a)(2)
% ans = 10
function linkaxes (handles, which = "xy")
  if (nargin < 1)
    print_usage ();
  end
  which = validatestring (which, {"xy", "x", "y", "z", "xyz", "off"}, "linkaxes");
  for name = strrep (which, "off", "")
    limits = cell2mat (get (handles, {[name "lim"]}));
    set (handles, [name "lim"], [min(limits(:, 1)), max(limits(:, 2))]);
  end
end
