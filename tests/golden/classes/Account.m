classdef Account < handle
  properties
    owner
    entries = [];
    partner
  end
  properties (Access = protected)
    fee = 1;
  end
  methods
    function obj = Account (owner)
      obj.owner = owner;
    end
    function deposit (obj, amount)
      obj.entries(end + 1) = amount - obj.charge ();
    end
    function total = balance (obj)
      total = sum (obj.entries);
    end
    function n = charge (obj)
      n = obj.fee;
    end
    function disp (obj)
      printf ("%s has %g\n", obj.owner, balance (obj));
    end
  end
end
