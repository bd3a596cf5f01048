classdef Gear < int32
  enumeration
    Low (1)
    High (5)
  end
end
