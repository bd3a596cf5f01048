classdef Cube < Solid
  properties
    side double = 1
  end
  methods
    function v = volume (obj)
      v = obj.side ^ 3;
    end
  end
end
