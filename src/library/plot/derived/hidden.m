% hidden on
% hidden off
%
% Whether the faces of the meshes hide what lies behind them. Alone, it switches.
% >> h = mesh (peaks (5)); hidden off; get (h, "facecolor")
% ans = none
function hidden (state = "toggle")
  state = validatestring (state, {"on", "off", "toggle"}, "hidden");
  for h = findobj (gca (), "type", "surface", "-or", "type", "patch")'
    color = get (h, "facecolor");
    if (isequal (color, [1, 1, 1]) && ! strcmp (state, "on"))
      set (h, "facecolor", "none");
    elseif (isequal (color, "none") && ! strcmp (state, "off"))
      set (h, "facecolor", "w");
    end
  end
end
