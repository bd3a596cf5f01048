classdef EventData < handle
  properties
    Source
    EventName
  end
end
