classdef Gauge < handle
  properties
    level = 0;
  end
  events
    Full
  end
  methods
    function after = raise (obj, by)
      obj.level += by;
      after = obj.level;
    end
    function levels = colon (low, high)
      levels = low.level:high.level;
    end
    function reader = gauge_reader (obj)
      reader = @obj.scaled;
    end
  end
  methods (Access = private)
    function value = scaled (obj, factor)
      value = factor * obj.level;
    end
  end
end
