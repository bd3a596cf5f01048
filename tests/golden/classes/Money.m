classdef Money
  % A value class with operators.
  properties
    amount = 0;
    unit = "EUR"
    history = [1 2; 3 4], notes
  end
  properties (Access = private)
    serial = 7;
  end
  properties (SetAccess = protected)
    changes = 0;
  end
  properties (Constant)
    RATES = [1 1.25];
    DOUBLED = 2 * [1 1.25];
  end
  properties (Dependent)
    cents
  end
  methods
    function obj = Money (amount)
      if (nargin > 0)
        obj.amount = amount;
      end
    end
    function obj = set.amount (obj, amount)
      if (! isnumeric (amount))
        error ("Money:amount", "an amount is a number");
      end
      obj.amount = amount;
    end
    function n = get.cents (obj)
      n = 100 * obj.amount;
    end
    function obj = set.cents (obj, n)
      obj.amount = n / 100;
    end
    function c = plus (a, b)
      c = Money (number (a) + number (b));
    end
    function c = mtimes (a, b)
      c = Money (number (a) * number (b));
    end
    function a = uminus (a)
      a.amount = -a.amount;
    end
    function a = ctranspose (a)
      a.amount = 1 / a.amount;
    end
    function tf = lt (a, b)
      tf = a.amount < b.amount;
    end
    function x = double (obj)
      x = obj.amount;
    end
    function obj = abs (obj)
      obj.amount = abs (obj.amount);
      obj.changes++;
    end
    function [whole, rest] = split (obj, parts)
      whole = floor (obj.amount / parts);
      rest = obj.amount - whole * parts + 0 * obj.hidden ();
    end
  end
  methods (Access = private)
    function n = hidden (obj)
      n = obj.serial;
    end
  end
  methods (Static)
    function obj = one ()
      obj = Money (1);
    end
  end
end

function x = number (x)
  x = double (x);
end
