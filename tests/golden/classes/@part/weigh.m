function grams = weigh (p)
  grams = in_grams ([p.mass]);
end
