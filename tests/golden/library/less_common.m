%% test-matrices
for n = [1 4 12 20 24], h = hadamard (n); printf ("%d %d %d\n", n, isequal (h' * h, n * eye (n)), sum (h(:) .* (1:n^2)')); end
try, hadamard (6); catch e, disp (e.message(1:26)); end
disp (sum (rosser ()))
for name = {"cauchy", "circul", "clement", "fiedler", "frank", "gcdmat", "jordbloc", "kms", "lehmer", "lotkin", "minij", "moler", "parter", "pei", "ris", "triw", "tridiag"}
  printf ("%s %s\n", name{1}, mat2str (full (gallery (name{1}, 4)) + 0, 5));
end
disp (full (gallery ("poisson", 2)))
disp (full (gallery ("tridiag", [1 2], [3 4 5], [6 7])))
disp (full (gallery ("tridiag", 3, 1, 4, 2)))
disp (gallery ("pei", 2, 5))
rotx (30), roty (45), rotz (-60)

%% estimates
a = [4 -1 2; 0 3 1; 5 2 -6];
printf ("%.4f\n", normest (a), condest (a), condest (gallery ("poisson", 15)), condeig (a), subspace ([1 0; 0 1; 1 1], [1; 2; 0]));
disp (normest (zeros (2)))
r = chol (a' * a); u = [1; 0.5; -1];
printf ("%.6f\n", cholupdate (r, u), cholupdate (r, u / 2, "-"));
[~, err] = cholupdate (r, 9 * u, "-")
printf ("%.5f\n", sort (polyeig ([2 0; 0 12], [-3 0; 0 -7], eye (2))));
disp ([isbanded(a, 2, 2), isbanded(a, 1, 2)]), vech (a)'

%% sparse-helpers
full (spfun (@(x) x + 1, sparse ([0 2; 3 0])))
full (spconvert ([1 2 5; 3 1 7; 3 3 0]))
a = gallery ("poisson", 4);
printf ("%.5f\n", svds (a, 3), svds (a, 1, 0));
[u, s, v] = svds (a(:, 1:9), 2); disp (norm (a(:, 1:9) * v - u * s) < 1e-8)
printf ("%.5f\n", svds (spdiags ((1:600)' .^ 2, 0, 700, 600), 2));

%% krylov
a = gallery ("tridiag", 30, -1, 5, -1.2); b = (1:30)';
for solver = {@bicg, @bicgstab, @cgs}
  [x, flag, relres, iter, resvec] = solver{1} (a, b, 1e-8, 60);
  printf ("%d %g %d %.5f %.3e\n", flag, iter, numel (resvec), x(7), resvec(3));
  [x, flag] = solver{1} (a, b, 1e-8, 2); disp (flag)
  [x, ~] = solver{1} (a, b, 1e-6, 60, tril (a)); printf ("%.4f\n", x(7));
end

%% incomplete-factors
a = gallery ("poisson", 4) + sparse (2, 9, 0.5, 16, 16);
digest = @(m) printf ("%d %.8f\n", nnz (m), full (sum (m(:) .* (1:numel (m))')));
for options = {struct("type", "nofill"), struct("milu", "row"), struct("milu", "col"), struct("type", "crout", "droptol", 0), struct("type", "crout", "droptol", 0.05)}
  [l, u] = ilu (a, options{1}); digest (l); digest (u);
end
digest (ilu (a));
a = gallery ("poisson", 4);
for options = {struct("type", "nofill"), struct("michol", "on"), struct("diagcomp", 0.1), struct("type", "ict", "droptol", 0), struct("type", "ict", "droptol", 0.02)}
  digest (ichol (a, options{1}));
end
try, ichol (sparse ([1 2; 2 1])); catch e, disp (e.message); end

%% linear-programs
[x, f, err, extra] = glpk ([3; 5], [1 0; 0 2; 3 2], [4; 12; 18], [0; 0], [], "UUU", "CC", -1);
printf ("%g\n", x, f, err, extra.lambda, extra.status);
[x, f, ~, extra] = glpk ([2; 3; -1], [1 1 1; 1 -1 0; 0 1 4], [10; -2; 9], [-Inf; 1; 0], [5; Inf; 1.5], "SLU", "CCC", 1);
printf ("%g\n", x, f, extra.lambda, extra.redcosts);
[x, f] = glpk ([60; 100; 120; 75], [10 20 30 15], 50, zeros (4, 1), ones (4, 1), "U", "IIII", -1)
[x, f, err] = glpk ([1; 1], [1 1; 1 1], [1; 2], [0; 0], [], "UL", "CC", 1, struct ("msglev", 0))
[~, ~, err] = glpk ([1; 1], [1 -1], 1, [0; 0], [], "U", "CC", -1, struct ("msglev", 0))
rand ("state", 3);
for k = 1:25
  a = round (20 * rand (6, 8)) - 4; inside = round (3 * rand (8, 1));
  [~, f] = glpk (round (10 * rand (8, 1)) - 5, a, a * inside + [0; 3; 5; -2; -4; 1], zeros (8, 1), 6 * ones (8, 1), "SUULLU", "CCCCIIII"(randperm (8)), (-1) ^ k);
  printf ("%.5f\n", f);
end

%% quad-digits
for f = {@(x) (9 - x) ^ 2, @(x) 1 / (1 + 25 * x ^ 2), @(x) sin (9 * x) * exp (x), @cos}
  [q, status, count, err] = quad (f{1}, -1, 2);
  printf ("%.17g %d %d %.3e\n", q, status, count, err);
end
printf ("%.6f\n", quad (@(x) 1 / sqrt (x), 0, 1), quad (@abs, -1, 2), quadcc (@(x) abs (x - 1), 0, 3, [], 1), quad2d (@(x, y) x .* y, 0, 1, 0, @(x) x));

%% stiff-options
lsode_options ("relative tolerance"), lsode_options ("rel", 1e-12); lsode_options ("abs", 1e-12); lsode_options ("abs tol")
printf ("%.9f\n", lsode (@(y, t) -y, 1, [0 1])(2));
lsode_options ("maximum step size", 0.01);
printf ("%.3f\n", lsode (@(y, t) abs (t - 5) < 0.05, 0, [0 10])(2));

%% fields
[x, y] = meshgrid ([0 1 3 4], 1:3);
divergence (x, y, x .^ 2 .* y, y .^ 2), [c, v] = curl (x .* y, x .^ 2)
[x, y, z] = meshgrid (1:3, 1:2, [1 2 4]);
[cx, cy, cz, v] = curl (x, y, z, y .* z, x .^ 2, x + y);
printf ("%.4f ", cx(1:4), cy(1:4), cz(1:4), v(1:4), divergence (x, y, z, x .* z, y, z .^ 2)(1:9)); disp ("")

%% volumes
[x, y, z] = meshgrid (1:4, 0:4, [1 2 4 5]); v = x .^ 2 + 10 * y .* z;
for method = {"linear", "nearest", "spline"}
  printf ("%.5f ", interp3 (x, y, z, v, [1.2 3.7 9], [0.4 3.6 1], [1.6 4.2 1], method{1}, -1)); disp ("")
end
size (interp3 (v)), size (interp3 (1:4, 0:4, [1 2 4 5], v, [1 2], [1; 2; 3], 2))
interpn (magic (3), [1.5 4], [2.5 1]), interpn ([1 2; 3 5], 1), interpn ([0 1], [0 2 4], [1 2 3; 4 5 7], 0.5, 3)

%% scattered
rand ("state", 2); x = rand (30, 1); y = rand (30, 1);
t = sortrows (sort (delaunay (x, y), 2)); disp (size (t)), disp (t(1:4, :))
for method = {"linear", "nearest", "v4"}
  printf ("%.5f ", griddata (x, y, sin (3 * x) + y, [0.3 0.5 2], [0.4; 0.6], method{1})); disp ("")
end
tsearch (x, y, t, [0.5 3], [0.5 3])
[k, d] = dsearchn ([x, y], [0.5 0.5; 0 0])
rectint ([0 0 2 2; 5 5 1 1], [1 1 3 3; 0 0 1 1])

%% spectra
[p, w] = periodogram (sin (1:20)); printf ("%d %.6f %.6f\n", numel (p), p(40), w(40));
[p, f] = periodogram (1:7, hamming (7), 5, 10)
[p, f] = periodogram ([1 2i 3 4], [], 4, 8)
bartlett (4)', fftfilt ([1 2], [1 2; 3 4; 5 6]), disp (fftfilt (1:70, 1:80)(end))
fft ([0 0 0 0 2 2 2 2])
polygcd (poly (1:4), poly (3:6)), [n, d] = padecoef (0.5, 3)

%% angles
printf ("%.6g ", secd ([0 60 90]), cscd ([30 180]), cotd ([45 90 0]), asecd (2), acscd (2), acotd (3), sinpi ([0.5 3 0.25]), cospi ([1 1.5])); disp ("")
roundb ([0.5 1.5 -2.5 2.6]), logical (signbit ([-0 0 -2])), realsqrt (4), reallog (1), realpow (-2, 2)
try, realsqrt (-1); catch e, disp (e.message); end

%% arrays
rotdim (magic (3)), rotdim ([1 2 3], -1), size (rotdim (ones (2, 3, 4), 1, [1 3])), pagetranspose ([1 2; 3 4])
[err, a, b] = common_size ([1 2], 5), common_size ([1 2], [1; 2])
repelems ([4 5 6], [3 1; 2 3]), [count, value] = runlength ([1 1 2 1 1 1])
[c, ia, ic] = uniquetol ([3, 1, 1 + 1e-14, 2])
p = powerset ([2 1 2]); p(2:end)
list_primes (7), moment ([1 2; 4 9], 3, "ac"), moment ([1 2; 4 9], 2, 2), moment ([1 2 6], 2, "r")
rand ("state", 1); discrete_rnd ([5 6 7], [1 2 3], 2, 4)

%% text
isstrprop ("a1 B", "alphanum"), double (newline), cstrcat ("a ", "b "), strtrunc ({"abc", "d"}, 2), untabify ("ab\tc\td")
erase ("a.b.c", "."), erase ({"one", "two"}, {"o", "tw"}), strchr ("hello", "lo"), genvarname ({"a", "a", "b"}, "b"), symvar ("b * exp (a)")
num2hex ([pi; -0]), num2hex (int16 (-2)), hex2num ("400921fb54442d18"), hex2num ({"4"; "c008"}), hex2num ("ff", "int8"), swapbytes (uint32 ([1 256]))
unicode2native ("aé", "latin1"), unicode2native ("aé", "utf-16le"), native2unicode ([97 233], "latin1")

%% c-times
t = gmtime (1e9 + 0.25)
strftime ("%Y-%m-%d %H:%M:%S %a %B %j %% %e %Z|%c|%D %T %p %I", t), asctime (t)
mktime (localtime (12345678)), calendar (2021, 8)

%% session
page_screen_output (true); page_screen_output (), echo off
split_long_rows (false); disp (1:25); print_empty_dimensions (false); x = {[], {}}
diary copy.txt; x = 1, diary off; x = 2, [on, name] = diary ()
disp (numel (strfind (fileread ("copy.txt"), "x = ")))
function inner (), s = dbstack (); printf ("%s %d\n", s(1).name, s(1).line); disp (dbstack (1)(1).name); end
function outer (), inner (); end
outer
disp ([usejava("desktop"), isdeployed(), license("test", "nothing"), is_valid_file_id(1), is_valid_file_id(77)]), v = ver (); v.Version
disp ([exist([]), exist("sin", "")])
try, validateattributes (1, "double", {}); catch e, disp (e.identifier); end

%% where-am-i
disp (__LINE__ + 1), [~, name] = fileparts (__FILE__)
printf ("%.6f\n", humps ([0 0.3]), numel (humps ()));

%% remarks-below-a-table
fid = fopen ("t.txt", "w"); fputs (fid, "1,2\n3,4\n\nturn left\nturn right\n"); fclose (fid);
d = importdata ("t.txt")
