% J = __jacobian__ (f, x, fx, typical)
%
% For the solvers written in Octave: the derivatives of f at the column x, by forward differences
% from fx = f (x), or by central ones if fx is empty. typical holds the usual sizes of x.
% >> __jacobian__ (@(x) x ^ 3, 0.5, [], [])
% ans = 0.7500
function J = __jacobian__ (f, x, fx, typical)
  if (isempty (typical))
    typical = 1;
  end
  is_central = isempty (fx);
  steps = eps (class (x)) ^ (1 / (2 + is_central)) * max (abs (x), abs (typical(:)));
  J = [];
  for k = numel (x):-1:1
    ahead = behind = x;
    ahead(k) += steps(k);
    if (is_central)
      behind(k) -= steps(k);
      fx = f (behind);
    end
    J(:, k) = (f (ahead)(:) - fx(:)) / (ahead(k) - behind(k));
  end
end
