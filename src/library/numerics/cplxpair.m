% Y = cplxpair (Z, TOL)
%
% Sort each column into conjugate pairs by real part, with the negative imaginary part first and
% the real numbers last. TOL is relative, and 100 * eps by default.
% >> cplxpair ([2, 1+3i, 1-3i])(1)
% ans =  1 - 3i
function z = cplxpair (z, tol = 100 * eps (class (z)))
  if (nargin < 1)
    print_usage ();
  elseif (isrow (z))
    z = paired (z.', tol).';
  elseif (! isempty (z))
    for k = 1:columns (z(:, :))
      z(:, k) = paired (z(:, k), tol);
    end
  end
end

function y = paired (z, tol)
  is_real = abs (imag (z)) <= tol * abs (z);
  reals = sort (real (z(is_real)));
  z = z(! is_real);
  [~, order] = sort (real (z));
  z = z(order);
  y = zeros (0, 1);
  while (! isempty (z))
    [gap, at] = min (abs (z - z(1)'));
    if (! (gap <= tol * abs (z(1))))
      error ("cplxpair: could not pair all complex numbers");
    end
    pair = z([1; at]);
    y = [y; pair(imag (pair) < 0); pair(imag (pair) > 0)];
    z([1, at]) = [];
  end
  y = [y; reals];
end
