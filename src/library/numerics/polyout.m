% polyout (C, NAME)
% TEXT = polyout (C, NAME)
%
% Print the polynomial with coefficients C in the variable NAME, by default "s".
% >> polyout ([2 -3 1], "x")
% 2*x^2 - 3*x^1 + 1
function result = polyout (c, name = "s")
  if (nargin < 1)
    print_usage ();
  elseif (! isvector (c))
    error ("polyout: first argument must be a vector");
  end
  c = full (c);
  text = coefficient (c(1));
  for k = 2:numel (c)
    if (real (c(k)) < 0)
      term = ["- ", coefficient(-c(k))];
    else
      term = ["+ ", coefficient(c(k))];
    end
    text = sprintf ("%s*%s^%d %s", text, name, numel (c) - k + 1, term);
  end
  if (nargout > 0)
    result = text;
  else
    disp (text);
  end
end

function text = coefficient (c)
  text = num2str (c, 5);
  if (iscomplex (c))
    text = ["(", text, ")"];
  end
end
