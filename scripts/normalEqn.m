function theta = normalEqn(X, y)
  % theta = normalEqn (X, y)
  %
  % The least-squares parameters in closed form.
  theta = pinv(X' * X) * X' * y;
end
