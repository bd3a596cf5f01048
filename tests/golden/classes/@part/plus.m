function p = plus (a, b)
  p = part ([a.name, "+", b.name], a.mass + b.mass);
end
