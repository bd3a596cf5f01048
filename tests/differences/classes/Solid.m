classdef (Abstract) Solid < handle
  properties (Constant)
    UNIT = 2;
    CUBED = Solid.UNIT ^ 3;
  end
  properties (SetAccess = immutable)
    label (1, :) char {mustBeNonempty} = "solid"
  end
  methods (Abstract)
    v = volume (obj)
  end
  methods
    function v = doubled (obj)
      v = 2 * obj.volume ();
    end
  end
end
