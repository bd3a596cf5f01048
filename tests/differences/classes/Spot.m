classdef Spot
  properties
    x = 0;
  end
  properties (Constant)
    UNIT = Spot (1);
  end
  methods
    function spot = Spot (x = 0)
      spot.x = x;
    end
  end
end
