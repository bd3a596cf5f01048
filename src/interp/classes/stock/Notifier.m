% Every handle class that declares events inherits from this one.
classdef Notifier < handle
  properties (Access = private)
    listeners__ = {};
  end
  methods
    function added = addlistener (source, name, callback)
      check_event__ (source, "addlistener", name);
      added = event.listener ();
      [added.EventName, added.Callback] = deal (name, callback);
      source.listeners__{end + 1} = added;
    end

    function notify (source, name, data = event.EventData ())
      check_event__ (source, "notify", name);
      [data.Source, data.EventName] = deal (source, name);
      for each = fliplr (source.listeners__)
        if (isvalid (each{1}) && each{1}.Enabled && strcmp (each{1}.EventName, name))
          each{1}.Callback (source, data);
        end
      end
    end
  end
  methods (Access = private)
    function check_event__ (source, who, name)
      if (! any (strcmp (name, events@handle (source))))
        error ("%s: class '%s' has no event '%s'", who, class (source), name);
      end
    end
  end
end
