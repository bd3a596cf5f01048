classdef Tank < matlab.mixin.Copyable
  properties
    level = 0;
  end
  events
    Full
  end
  methods
    function fill (tank)
      tank.level = 10;
      notify (tank, "Full");
    end
  end
end
