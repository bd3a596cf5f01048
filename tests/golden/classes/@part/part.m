function p = part (name = "none", mass = 0)
  p = class (struct ("name", name, "mass", mass), "part");
end
