% A = gallery (NAME, N, ...)
%
% A test matrix of order N: "cauchy" (x, y), "circul" (v), "clement", "fiedler" (c), "frank",
% "gcdmat", "jordbloc" (n, lambda), "kms" (n, rho), "lehmer", "lotkin", "minij", "moler" (n, alpha),
% "parter", "pei" (n, alpha), "ris" or "triw" (n, alpha). "poisson" (of order N^2) and "tridiag",
% given (n, below, on, above) or three vectors, are sparse.
% >> disp (gallery ("minij", 2))
%    1   1
%    1   2
function a = gallery (name, n, varargin)
  if (nargin < 2 || ! ischar (name) || ! isnumeric (n) || ! isvector (n))
    print_usage ();
  end
  name = lower (name);
  if (endsWith (name, "data"))
    error ("gallery: %s is not supported; call rng (seed), and then rand, randn or randi", name);
  end
  takes_vector = any (strcmp (name, {"cauchy", "circul", "fiedler", "tridiag"}));
  most = any (strcmp (name, {"cauchy", "jordbloc", "kms", "moler", "pei", "triw"}));
  if (! isscalar (n) && ! takes_vector)
    error ("gallery: N must be an integer for %s matrix", name);
  elseif (numel (varargin) > most && ! strcmp (name, "tridiag"))
    error ("gallery: too many arguments for %s matrix", name);
  end
  option = @(otherwise_) [varargin, {otherwise_}]{1};
  j = sequence (n);
  i = j.';
  switch (name)
    case "cauchy"
      a = 1 ./ (i + sequence (option (n)));
    case "circul"
      a = toeplitz (j([1, end:-1:2]), j);
    case "clement"
      a = diag (1:n - 1, 1) + diag (n - 1:-1:1, -1);
    case "fiedler"
      a = abs (i - j);
    case "frank"
      a = triu (n + 1 - max (i, j), -1);
    case "gcdmat"
      a = gcd (repmat (i, 1, n), repmat (j, n, 1));
    case "jordbloc"
      a = option (1) * (i == j) + (i + 1 == j);
    case "kms"
      a = option (0.5) .^ abs (i - j);
      a = triu (a) + conj (tril (a, -1));
    case "lehmer"
      a = min (i, j) ./ max (i, j);
    case "lotkin"
      a = hilb (n);
      a(1, :) = 1;
    case "minij"
      a = min (i, j);
    case "moler"
      a = gallery ("triw", n, option (-1));
      a = a' * a;
    case "parter"
      a = 1 ./ (i - j + 0.5);
    case "pei"
      a = option (1) * (i == j) + 1;
    case "poisson"
      line = tridiagonal (n);
      a = kron (speye (n), line) + kron (line, speye (n));
    case "ris"
      a = 0.5 ./ (n - i - j + 1.5);
    case "tridiag"
      a = tridiagonal (n, varargin{:});
    case "triw"
      a = (i == j) + option (-1) * (i < j) + 0;
    otherwise
      error ("gallery: unknown matrix with NAME %s", name);
  end
end

function v = sequence (v)
  if (isscalar (v))
    v = 1:v;
  end
  v = v(:).';
end

function a = tridiagonal (varargin)
  if (nargin == 1)
    varargin(2:4) = {-1, 2, -1};
  elseif (nargin == 3)
    varargin = [{numel(varargin{2})}, varargin];
  elseif (nargin != 4)
    error ("gallery: 1, 3, or 4 arguments are required for tridiag matrix");
  end
  [n, below, on, above] = varargin{:};
  side = ones (n - 1, 1);
  a = sparse ([2:n, 1:n, 1:n - 1], [1:n - 1, 1:n, 2:n],
              [below(:) .* side; on(:) .* [side; 1]; above(:) .* side], n, n);
end
