% [C, IA, IC] = uniquetol (A)
% [C, IA, IC] = uniquetol (A, TOL)
%
% The sorted elements of A, without those that exceed an earlier one by at most TOL (1e-12) times
% the largest magnitude. C is A(IA), and A is near C(IC).
% >> numel (uniquetol ([0.3, 0.1 + 0.2]))
% ans = 1
function [c, ia, ic] = uniquetol (a, tol = [])
  if (nargin < 1)
    print_usage ();
  elseif (! (isfloat (a) && isreal (a)))
    error ("uniquetol: A must be a real floating point array");
  elseif (! isnumeric (tol) || numel (tol) > 1)
    error ("uniquetol: TOL must be a real floating point scalar");
  end
  [sorted, order] = sort (a(:));
  tol = [tol, merge(isa (a, "single"), 1e-6, 1e-12)](1) * norm (sorted(isfinite (sorted)), Inf);
  is_first = ! (sorted <= [NaN; sorted(1:end - 1) + tol](1:numel (sorted))(:));
  % A run of close neighbours may still reach further than the tolerance.
  for k = find (! is_first)'
    if (is_first(k - 1))
      reach = sorted(k - 1) + tol;
    end
    is_first(k) = sorted(k) > reach;
  end
  [c, ia] = deal (sorted(is_first), order(is_first));
  if (nargout > 2)
    ic = zeros (size (order));
    ic(order) = cumsum (is_first);
  end
  if (isrow (a))
    c = c.';
  end
end
