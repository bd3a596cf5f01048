classdef listener < handle
  properties
    EventName
    Callback
    Enabled = true;
  end
end
