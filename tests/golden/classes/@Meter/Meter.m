classdef Meter
  properties (Access = private)
    count = 3;
  end
  methods
    n = reading (obj)
  end
end
