classdef Looped < Looped
end
