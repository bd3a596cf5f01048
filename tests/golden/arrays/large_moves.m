%% copying-in-pieces
1;
function show (y)
  y = double (y);
  printf ("%s %.15g\n", mat2str (size (y)), sum (real (y(:) .* (1 + 2i)) .* mod (1:numel (y), 1009)'));
end
x = mod ((1:300006)' * 7919, 1013);
A = reshape (x, 6, []);
B = reshape (x(1:300000), 500, 600);
C = reshape (x(1:300000), 50, 30, 200);
p = mod ((1:300006)' * 7, 300006) + 1;
show (x(p)); show (x(end:-1:1)); show (x(end:-3:2)); show (uint8 (x)(p)); show (x(1000:140000));
show (B(end:-1:1, 2:end)); show (B([2:end, 1], :)); show (B(mod (1:500, 3) > 0, 1:2:end));
show (A'); show (A''); show (B'); show (int16 (B)'); show (complex (B, 1)'); show (A(1:2, :)');
for order = perms (1:3)'
  show (permute (C, order));
end
show ([x; 1; x]); show ([A; A]); show ([A; A(1, :); zeros(0, 50001)]); show ([B; B]); show ([x'; x']);
show (cat (2, C, C)); show (cat (3, C, [], C)); show (tril (B, 7)); show (triu (B, -70));
c = num2cell (A(:, 1:300));
show (cell2mat (c')); show (cell2mat ([c; c])); show (cell2mat (c(:, end:-1:1)));

%% shared-slices-stay-apart
x = (1:70000)' + 0;
y = x(2:end); y(1) = -1; z = x(:); x(3) = -3;
disp ([x(1:3), y(1:3), z(1:3)])
y = x; y(1) = []; y(end) = []; y(1) = 9; z = x; z(end) = []; z(end + 1) = 5;
disp ([x([1, 2, end]), y([1, 2, end]), z([1, 2, end])])
y = zeros (700, 100); y(:) = x; y(1) = 8; z = y; z(:, :) = 4;
disp ([x(1), y(1), z(1), size(y), size(z)])
D = zeros (300); D(:, :) = eye (300); disp (nnz (D + 1))
y = x'; y(mod (x, 3) > 0) = []; disp ([size(y), y(1:3), numel(x)])
c = {1, "a", [2, 3], {4}, 5}; c([4, 1, 1]) = []; disp (class (c{1})), disp (size (c))

%% extremes-with-missing-values
A = [NaN, NaN, 1; 2, NaN, NaN; 1, NaN, 3];
max (A), min (A, [], 2), cummax (A), cummin (A, 2)
x = [NaN(1, 40), -0, 0, -Inf, -(1:50), NaN];
[m, k] = max (x); printf ("%g %d\n", m, k);
[m, k] = min (single (x)); printf ("%g %d\n", m, k);
[m, k] = max (NaN (1, 50)); printf ("%g %d\n", m, k);
[m, k] = min (int32 (mod (1:300, 97))); printf ("%d %d\n", m, k);
[m, k] = max (mod (1:300, 97) == 0); printf ("%d %d\n", m, k);
[m, k] = max ([1, complex(Inf, NaN), -1]); disp (k)
[m, k] = max ([1, 2i, NaN, 1 + i]); disp (k)
W = reshape (mod (1:15000, 23), 5, []);
disp ([sum(W, 2), max(W, [], 2), cumsum(W, 2)(:, end), meansq(W, 2), vecnorm(W, 2, 2)])

%% complex-arrays-that-overflow
z = [complex(Inf, NaN), complex(Inf, Inf), 1e200 + 1e200i, complex(NaN, NaN), 2 - i, 0];
show = @(z) printf ("%s\n", sprintf ("%g,%g ", [real(z); imag(z)]));
show (z .* z); show (z .* fliplr (z)); show (z .^ 2); show (2 + z); show (z - 1); show (z / 2);
printf ("%.17g\n", abs ([z, 3e-320 + 4e-320i, 1e308 + 1e308i, 0.1 + 0.7i]), hypot ([Inf, 3], [NaN, -4]));
disp (arg ([-0, 0, -1, NaN]))

%% sorting-few-values
k = mod ((1:5000) .^ 2, 211);
for y = {k, k + 1, -k, k / 8, uint8(k), [k, NaN], k > 100}
  s = sort (y{1});
  printf ("%g ", s([1, 30, 2500, end]), numel (unique (y{1})), mode (double (y{1})));
  printf ("\n");
end

%% members-of-small-sets
disp (ismember ([1, NaN, -0, 7], [0, NaN, 7]))
disp (nnz (ismember (mod (1:5000, 9), [1, 8])))
disp (ismember (1:2, 2:500))
disp (ismember ("a-e", "aeiou"))
disp (ismember ({"ab", "", "b"}, "ab"))
disp (ismember ({"ab", "", "b"}, {"", "b"}))
disp (strfind ("a b  c", " "))

%% sparse-parts
S = sparse ([1, 3, 3, 2, 4, 3, 1], [1, 1, 2, 3, 3, 1, 1], [1, 2, 3, 4, Inf, -2, 5], 4, 4);
T = sparse ([1, 2, 4], [1, 2, 4], [-6, 7, 8], 4, 4);
full (S + T), full (S .* T), full (S != T), nnz (S + T)
full (S(2:3, :)), full (diag (S, -1)), full (any (S)), full (sum (S, 2)), norm (T, 1), norm (T, Inf)
S(2, :) = 0; S(3:4, 2:3) = [0, 9; 8, 0]; S(1:2, 4) = 6; S([4, 1], 1) = [2; 0];
full (S), nnz (S), S' * [1; 2; 3; 4], [1, 2, 3, 4] * S
n = 100; e = ones (n, 1);
for middle = [4, 1]
  A = spdiags ([-e, middle * e, -e], -1:1, n, n);
  disp (norm (A * (A \ e) - e) < 1e-10)
end

%% long-and-thin-products
X = reshape (mod (1:9000, 17), [], 3);
X' * X, dot (X, X), dot (X(:, 1) + i, X(:, 2) - 2i), (X(:, 1) + i).' * (X(:, 2) - 2i), dot (X, X, 2)(end)

%% angles-and-dates
printf ("%g ", sind ([0:90:720, 30:1000])(1:10), cospi ([0:0.5:3, 1:1000])(1:8), sinpi (1e17)); printf ("\n");
[f, e] = log2 ([0, 5e-324, -8, Inf, 0.75]); printf ("%g ", f, e, nextpow2 ([1, 5e-324, 1025])); printf ("\n");
printf ("%.10g ", datevec ([730486.999, 0.5, -400.25, 736754])', weekday ([-1, 738000.7])); printf ("\n");

%% moved-functions
A = magic (4);
curl (A, A .^ 2)(1)
size (powerset ([1, 2]){1}), powerset ([3; 1]){4}, size (powerset ([]))
double (native2unicode (uint8 ([128, 200]), "latin1")), unicode2native ("ÿ", "latin1")
hex2num (["4000"; "c008"])
[k, d] = dsearchn (reshape (mod ((1:200) * 37, 23), [], 2), [3.2, 7; 50, 50; 0, 0])
R = chol (hilb (10) + eye (10)); u = (1:10)' / 10 + 0.1i;
disp (norm (cholupdate (R, u) - chol (R' * R + u * u')) < 1e-12)
disp (norm (cholupdate (cholupdate (R, u), u, "-") - R) < 1e-12)
[~, fault] = cholupdate (R, 9 * u, "-")
uniquetol ([1, 1.06, 1.12, 1.18, 2, NaN], 0.05)
erase ({"abcb", "b"}, {"ab", "bc"}){1}, erase (["ab"; "cb"], "b"), untabify (["a\tb"; "cc\t"], 4), strtrunc ({"abc"}, 2){1}
[gx, gy] = gradient (A, [1, 2, 4, 8], 2), cumtrapz ([1, 2, 4], [1, 3, 5]), trapz (A, 2)

%% subscripts-that-change
x = (1:5000) * 2; p = mod ((1:5000) * 7, 5000) + 1; total = 0;
for k = 1:40
  p(k) = 41 - k;
  total += sum (x(p)) + sum (x(p)(1:k));
end
disp (total)
A = diag ([1, 2]); B = [A]
y = [x]; y(1) = 0; disp (x(1))

%% powers-of-many-numbers
x = [0, -0, Inf, NaN, 1e200, 1e-200, 10, 3, (1:5000) / 7];
for y = [4, 5, -2, -3, 15, 0.5]
  printf ("%.15g ", (x .^ y)([1:9, end]), ((x + 0) .^ y)(end), (-x .^ y)(8), (single (x) .^ y)(7) == single (10 ^ y));
  printf ("\n");
end
disp (isreal ((x - 1) .^ 0.5)), disp (((-x) .^ 5)(7))

%% tables-and-orders
disp (lookup ([1, 2, 2, 4, 5], [0, 1, 2, 3.5, 5, Inf, NaN]))
disp (lookup ([1, 2, 3], [0, 3], "lr"))
disp (interp1 ([0, 1, 3], [5, 6, 2], [0, 1, 2, 3, NaN]))
disp (perms ("abcd")([1, 2, 7, 24], :)), disp (size (perms ([])))
disp (circshift (1:100, -3)([1, 97, 98])), disp (circshift ((1:100)', 200)(1))
disp (eomday ([1900, 2000, 2001], [2, 2, 9])), disp (typecast (1:2, "uint8")(end))
printf ("%.12g ", besseli (0:1, 2.5), besselk (0:1, 30, 1), imag (besselh (1, 2, 3))); printf ("\n");
disp (sort (eig ([1, 2; 3, 4], [2, 1; 0, 1]))')
e = ones (100, 1); S = spdiags ([e, -e, e / 50, 2 * e, e], [-10, -1, 0, 1, 10], 100, 100);
[L, U, P, Q] = lu (S); disp (norm (L * U - P * S * Q, 1) < 1e-9)

%% sums-of-formulas
A = reshape (mod ((1:70070) * 13, 29), 1001, 70) / 7; v = (1:70)';
printf ("%.17g ", sum (A .^ 2)([1, 4, 69, 70]), mean (A' - 1)(end), nnz (A == 1), sum (A(:) > 2), mean (A(:) > 2), sum (0:0.1:999));
printf ("%.17g ", (A * diag (v))(end), (diag (v) * A')(2), (diag (v) * A(1:70, :))(end), find (A > 0.2)([1, 9, end]), find (A > 3.7)(end));
printf ("\n");

%% sparse-reshaping-and-masks
A = reshape (mod ((1:48) .^ 2, 7) .* (mod (1:48, 5) < 2), 6, 8); A(:, [1, 4, 8]) = 0; S = sparse (A);
for shape = {[48, 1], [1, 48], [4, 12], [16, 3]}
  printf ("%d", isequal (reshape (S, shape{1}), reshape (A, shape{1})));
end
for rows_ = {[2, 5, 2], logical([1, 0, 0, 1, 0, 1]), 2:3}
  for x = [0, 9]
    [T, B] = deal (S, A); T(rows_{1}, [2, 7, 3]) = x; B(rows_{1}, [2, 7, 3]) = x;
    printf ("%d%d", isequal (T, B), nnz (T) == nnz (B));
  end
end
T = blkdiag (S, sparse (90, 90)); B = full (T); T(T > 1) = 5; T([3, 700, 3]) = 8; B(B > 1) = 5; B([3, 700, 3]) = 8;
printf ("%d", isequal (T, B), isequal (repmat (S, 2, 3), repmat (A, 2, 3)), issparse (repmat (S, 1, 1)), issymmetric (S * S'), issymmetric (S(:, 1:6)));
printf ("\n");
D = diag ([2, 0, 4]); M = magic (3);
M / D, D \ M, eye (3)([3, 1, 2], :) * M, nnz (sparse (D)), D'

%% setting-a-field-of-the-only-copy
s = struct ("a", 1); t = s;
for k = 1:3
  s = setfield (s, "a", {k}, k + 1);
end
try, s = setfield (s, "a", {0}, 1); catch, end
disp (s.a), disp (t.a)
