classdef Savings < Account
  properties
    rate
  end
  methods
    function obj = Savings (owner, rate)
      obj = obj@Account (upper (owner));
      obj.rate = rate;
      obj.fee = 4;
    end
    function n = charge (obj)
      n = charge@Account (obj) / 2;
    end
  end
end
