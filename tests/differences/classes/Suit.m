classdef Suit
  properties
    is_red
  end
  enumeration
    Hearts (true), Diamonds (true)
    Spades (false)
  end
  methods
    function suit = Suit (is_red)
      suit.is_red = is_red;
    end
  end
end
