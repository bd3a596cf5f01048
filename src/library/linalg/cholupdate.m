% [R1, ERR] = cholupdate (R, U)
% [R1, ERR] = cholupdate (R, U, "-")
%
% The Cholesky factor of R' * R + U * U', or of R' * R - U * U'. ERR is 1 if that matrix is not
% positive definite, and 2 if R is singular.
% >> cholupdate (3, 4)
% ans = 5
function [r, err] = cholupdate (r, u, op = "+")
  if (nargin < 2)
    print_usage ();
  elseif (! issquare (r) || ! iscolumn (u) || rows (u) != rows (r))
    error ("cholupdate: dimension mismatch between R and X");
  elseif (! any (strcmp (op, {"+", "-"})))
    error ('cholupdate: OP must be "+" or "-"');
  end
  side = 2 * (op == "+") - 1;
  err = 2 * (side < 0 && ! all (diag (r)));
  [given, r, u] = deal (r, triu (r), u');
  for k = 1:rows (r) * ! err
    square = abs (r(k, k)) ^ 2 + side * abs (u(k)) ^ 2;
    if (square > 0)
      rest = k:rows (r);
      pair = [r(k, k)', side * u(k)'; -u(k), r(k, k)] / sqrt (square) * [r(k, rest); u(rest)];
      r(k, rest) = [sqrt(square), pair(1, 2:end)];
      u(rest) = pair(2, :);
    elseif (side < 0)
      [r, err] = deal (given, 1);
      break;
    end
  end
  if (err && nargout < 2)
    error ("cholupdate: %s", {"downdate violates positiveness", "singular matrix"}{err});
  end
end
