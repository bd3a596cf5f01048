% ver ()
% V = ver ()
% V = ver (PACKAGE)
%
% The Name, Version, Release and Date of the Octave whose behaviour this interpreter follows. No
% package is installed, so naming another gives an empty struct array.
% >> v = ver (); v.Name
% ans = Octave
function v = ver (package = "Octave")
  [number, date] = version ();
  if (nargout == 0)
    printf ("mini-octave, following GNU Octave %s, on %s\n", number, computer ());
  else
    v = struct ("Name", "Octave", "Version", number, "Release", [], "Date", date);
    v = v(strcmpi (package, "Octave"));
  end
end
