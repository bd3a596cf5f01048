classdef Square
  properties (Constant)
    SIDES = 4;
  end
  properties
    side = 1;
  end
  methods
    function a = area (obj)
      a = obj.side ^ 2;
    end
  end
end
