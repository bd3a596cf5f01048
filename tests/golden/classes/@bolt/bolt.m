function b = bolt (thread, mass)
  b = class (struct ("thread", thread), "bolt", part ("bolt", mass));
end
