% C = condest (A)
%
% The condition number of a square matrix in the 1-norm. Above 200 rows it is a lower bound by
% Hager's method, which needs only a few solves.
% >> condest (sparse ([2 0; 0 1]))
% ans = 2
function c = condest (a, ~)
  if (nargin < 1)
    print_usage ();
  elseif (! (isnumeric (a) && issquare (a)))
    error ("condest: A must be square");
  end
  n = rows (a);
  warning ("off", "Octave:nearly-singular-matrix", "local");
  warning ("error", "Octave:singular-matrix", "local");
  try
    if (n <= 200)
      c = norm (inv (full (a)), 1);
    else
      c = inverse_norm (a, n);
    end
    c *= norm (a, 1);
  catch failure
    if (! strcmp (failure.identifier, "Octave:singular-matrix"))
      rethrow (failure);
    end
    c = Inf;
  end
end

function best = inverse_norm (a, n)
  x = [ones(n, 1), (-1) .^ (1:n)' .* linspace(1, 2, n)'];
  x ./= sum (abs (x));
  best = 0;
  for step = 1:5
    y = a \ x;
    found = max (sum (abs (y)));
    if (found <= best)
      break;
    end
    best = found;
    [~, k] = max (abs (a' \ (sign (y) + (y == 0))));
    x = double ((1:n)' == k);
  end
end
