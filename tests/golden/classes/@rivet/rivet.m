function r = rivet ()
  r = class (struct ("sizes", [4, 5, 6]), "rivet");
  superiorto ("part");
end
