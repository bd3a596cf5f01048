% d = eigs (A, k)
% [V, D, flag] = eigs (A, B, k, sigma, opts)
% [V, D, flag] = eigs (f, n, B, k, sigma, opts)
%
% k (6) eigenvalues and vectors of a large matrix, or of A * V = B * V * D; B may be left out.
% sigma chooses them: "lm" or "sm" by largest or smallest magnitude, "la", "sa", "lr" or "sr" by real
% part, "li" or "si" by imaginary part, "be" from both ends, or the nearest to a number. f (x) is
% A * x, or (A - sigma * B) \ x for "sm" or a number. opts may have the fields tol, maxit, p (the
% size of the basis), v0, issym, cholB and permB. flag is 0 if all have converged.
% >> eigs (sparse (1:600, 1:600, 1:600), 1, "sm")
% ans = 1.0000
function [V, D, flag] = eigs (A, varargin)
  if (nargin < 1)
    print_usage ();
  end
  is_matrix = isnumeric (A) || islogical (A);
  if (is_matrix && ! issquare (A))
    error ("eigs: A must be a square matrix");
  elseif (is_matrix)
    n = rows (A);
  elseif (nargin < 2)
    print_usage ();
  else
    n = varargin{1};
    varargin(1) = [];
  end
  B = [];
  if (! isempty (varargin) && ! isscalar (varargin{1}))
    B = varargin{1};
    varargin(1) = [];
  end
  varargin(end + 1:3) = {[]};
  k = min ([varargin{1}, 6](1), n);
  sigma = criterion (varargin{2});
  opts = struct ("tol", eps, "maxit", 300, "p", 0, "v0", [], "issym", false, "cholB", false, "permB", 1:n);
  if (isstruct (varargin{3}))
    for [value, name] = varargin{3}
      opts.(name) = value;
    end
  end
  if (opts.cholB && ! isempty (B))
    B(opts.permB, opts.permB) = B' * B;
  end
  is_symmetric = opts.issym;
  if (is_matrix)
    is_symmetric = ishermitian (A) && ishermitian (B);
  end
  shift = merge (strcmp (sigma, "sm"), 0, sigma);
  is_inverted = isnumeric (shift);
  flag = 0;

  if (is_matrix && (n <= 500 || 4 * k >= n))
    matrices = {full(A), full(B)}(1:1 + ! isempty (B));
    if (nargout < 2)
      d = eig (matrices{:});
    else
      [V, d] = eig (matrices{:}, "vector");
    end
  else
    [apply, shift] = operator (A, B, shift, n);
    [V, d, flag] = krylov (apply, n, k, merge (is_inverted, "lm", sigma), is_symmetric && isempty (B), opts);
    if (is_inverted)
      d = shift + 1 ./ d;
    end
    if (is_symmetric && ! isempty (B))
      d = real (d);
      V ./= sqrt (real (dot (V, B * V)));
    end
  end

  chosen = ranking (d, sigma)(1:k);
  if (is_symmetric && (is_inverted || strcmp (sigma, "be")))
    [~, order] = sort (real (d(chosen)), merge (is_inverted, "descend", "ascend"));
    chosen = chosen(order);
  end
  if (flag && nargout < 3)
    warning ("Octave:eigs:UnconvergedEigenvalues", "eigs: not all requested eigenvalues converged");
  end
  if (nargout < 2)
    V = d(chosen);
  else
    V = V(:, chosen);
    D = diag (d(chosen));
  end
end

function sigma = criterion (sigma)
  if (isempty (sigma))
    sigma = "lm";
  elseif (ischar (sigma))
    names = {"lm", "largestabs"; "sm", "smallestabs"; "la", "largestreal"; "sa", "smallestreal";
             "be", "bothendsreal"; "li", "largestimag"; "si", "smallestimag"; "lr", ""; "sr", ""};
    row = any (strcmpi (sigma, names), 2);
    if (! any (row))
      error ("eigs: unrecognized value for SIGMA: %s", sigma);
    end
    sigma = names{row, 1};
  end
end

% The positions of d, the most wanted first.
function order = ranking (d, sigma)
  if (isnumeric (sigma))
    [~, order] = sort (abs (d - sigma));
    return;
  end
  switch (sigma(2))
    case "m"
      key = abs (d);
    case "i"
      key = imag (d);
      if (isequal (sort (key), sort (-key)))
        key = abs (key);
      end
    otherwise
      key = real (d);
  end
  [~, order] = sort (key, merge (sigma(1) == "s", "ascend", "descend"));
  if (strcmp (sigma, "be"))
    order = [order, flipud(order)]'(1:numel (d))(:);
  end
end

% The map whose dominant eigenvalues lead to the wanted ones.
function [apply, shift] = operator (A, B, shift, n)
  if (isnumeric (shift))
    if (isempty (B))
      B = speye (n);
    end
    if (isnumeric (A) || islogical (A))
      solve = __factorized__ (A - shift * B);
      if (! (norm (solve (cos (1:n)')) * norm (A, 1) < 1e13))
        % The shift is itself an eigenvalue, as 0 is of a graph's Laplacian.
        shift -= 1e-8 * norm (A, 1) / norm (B, 1);
        solve = __factorized__ (A - shift * B);
      end
    else
      solve = @(x) feval (A, x);
    end
    apply = @(x) solve (B * x);
    return;
  elseif (isnumeric (A) || islogical (A))
    apply = @(x) A * x;
  else
    apply = @(x) feval (A, x);
  end
  if (! isempty (B))
    solve = __factorized__ (B);
    apply = @(x) solve (apply (x));
  end
end

% Arnoldi's method with thick restarts: apply (V(:, 1:m)) = V * H holds throughout.
function [X, d, flag] = krylov (apply, n, k, sigma, is_symmetric, opts)
  m = min (max ([opts.p, 2 * k + 2, 30]), n);
  V = zeros (n, m + 1);
  H = zeros (m + 1, m);
  V(:, 1) = merge (isempty (opts.v0), scrambled (n, 0), opts.v0(:));
  V(:, 1) /= norm (V(:, 1));
  kept = 0;
  for attempt = 1:opts.maxit
    for j = kept + 1:m
      [w, h] = orthogonalized (V, apply (V(:, j)));
      H(:, j) = h;
      H(j + 1, j) = norm (w);
      if (! all (isfinite (h)))
        error ("eigs: the matrix contains Inf or NaN values");
      elseif (norm (w) <= 1e-14 * norm (h))
        H(j + 1, j) = 0;
        w = orthogonalized (V, scrambled (n, j + attempt));
      end
      V(:, j + 1) = w * (j < n) / max (norm (w), realmin);
    end
    T = H(1:m, :);
    [Y, d] = eig (merge (is_symmetric, (T + T') / 2, T), "vector");
    order = ranking (d, sigma);
    wanted = order(1:k);
    errors = abs (H(end, :) * Y(:, wanted))';
    flag = any (errors > max (opts.tol, 1e-14) * max (abs (d(wanted)), 1e-4 * max (abs (d))));
    if (! flag || attempt == opts.maxit)
      break;
    end
    Y = Y(:, order(1:k + fix ((m - k - 2) / 2)));
    if (isreal (T) && ! isreal (Y))
      Y = [real(Y), imag(Y)];
    end
    Y = orth (Y, 1e-10);
    kept = columns (Y);
    V = [V(:, 1:m) * Y, V(:, end), zeros(n, m - kept)];
    projected = [Y' * T * Y; H(end, :) * Y];
    H = zeros (m + 1, m);
    H(1:kept + 1, 1:kept) = projected;
  end
  X = V(:, 1:m) * Y(:, wanted);
  d = d(wanted);
  flag = double (flag);
end

function [w, h] = orthogonalized (V, w)
  h = V' * w;
  w -= V * h;
  correction = V' * w;
  w -= V * correction;
  h += correction;
end

% A vector with no pattern, which leaves the program's random numbers alone.
function v = scrambled (n, seed)
  v = mod (43758.5453 * sin ((1:n)' * 12.9898 + seed), 1) - 0.5;
end
