function display (r)
  printf ("%s is a rivet\n", inputname (1));
end
