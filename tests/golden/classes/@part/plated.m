function p = plated (p, extra)
  p.mass = p.mass + extra;
end
