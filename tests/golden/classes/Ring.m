classdef Ring
  % Its subscripts wrap around.
  properties
    items
  end
  methods
    function obj = Ring (items)
      obj.items = items;
    end
    function r = subsref (obj, s)
      if (strcmp (s(1).type, "()"))
        r = obj.items(mod (s(1).subs{1} - 1, numel (obj.items)) + 1);
      else
        r = builtin ("subsref", obj, s);
      end
    end
    function obj = subsasgn (obj, s, x)
      obj.items(mod (s(1).subs{1} - 1, numel (obj.items)) + 1) = x;
    end
    function n = end (obj, k, count)
      n = numel (obj.items);
    end
    function n = length (obj)
      n = numel (obj.items);
    end
    function obj = horzcat (obj, other)
      obj.items = [obj.items, other.items];
    end
  end
end
