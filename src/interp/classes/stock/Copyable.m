classdef (Abstract) Copyable < handle
  methods
    function copies = copy (originals)
      copies = originals;
      for k = 1:numel (originals)
        copies(k) = copyElement (originals(k));
      end
    end
  end
  methods (Access = protected)
    function twin = copyElement (original)
      twin = copy@handle (original);
    end
  end
end
