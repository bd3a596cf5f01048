function grams = in_grams (kilos)
  grams = 1000 * kilos;
end
