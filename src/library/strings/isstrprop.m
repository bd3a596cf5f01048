% TF = isstrprop (S, CLASS)
%
% Which characters of S belong to CLASS: "alpha", "alnum" or "alphanum", "ascii", "cntrl", "digit",
% "graph" or "graphic", "lower", "print", "punct", "space" or "wspace", "upper" or "xdigit".
% >> disp (isstrprop ("a1", "digit"))
%   0  1
function tf = isstrprop (s, class)
  if (nargin != 2)
    print_usage ();
  end
  switch (class)
    case {"alpha", "alnum", "ascii", "cntrl", "digit", "graph", "lower", "print", "punct", ...
          "space", "upper", "xdigit"}
      tf = builtin (["is", class], s);
    case "alphanum"
      tf = isalnum (s);
    case "graphic"
      tf = isgraph (s);
    case "wspace"
      tf = isspace (s);
    otherwise
      error ("isstrprop: invalid string property");
  end
end
