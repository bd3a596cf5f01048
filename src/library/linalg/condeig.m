% C = condeig (A)
% [V, LAMBDA, C] = condeig (A)
%
% How sensitive each eigenvalue is: the secant of the angle between its left and right vectors.
% >> condeig ([2 0; 0 1])(1)
% ans = 1
function [v, lambda, c] = condeig (a)
  if (nargin != 1)
    print_usage ();
  elseif (! (isnumeric (a) && issquare (a)))
    error ("condeig: A must be a square numeric matrix");
  end
  [v, lambda] = eig (full (a));
  [left, ~] = inv (v);
  c = sqrt (sumsq (left, 2) .* sumsq (v, 1)');
  if (nargout < 2)
    v = c;
  end
end
