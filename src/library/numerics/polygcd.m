% Q = polygcd (B, A)
% Q = polygcd (B, A, TOL)
%
% The monic greatest common divisor of two polynomials. A remainder below TOL (sqrt (eps)) is 0.
% >> disp (polygcd ([1 -3 2], [1 -1]))
%    1  -1
function a = polygcd (b, a, tol = sqrt (eps))
  if (nargin < 2)
    print_usage ();
  end
  [b, a] = deal (polyreduce (b(:).'), polyreduce (a(:).'));
  if (! any (a))
    [b, a] = deal (a, b);
  end
  while (any (a))
    a /= a(1);
    [~, rest] = deconv (b, a);
    rest = rest(find (abs (rest) > tol, 1):end);
    if (isempty (rest))
      break;
    end
    [b, a] = deal (a, rest);
  end
end
