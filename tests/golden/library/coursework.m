%% ranks-and-rank-correlation
marks = [62 75 62 90 48 75 75];
hours = [5 8 6 11 2 7 12];
for ties = 0:4
  disp (ranks (marks, 2, ties))
end
ranks ([3 1; 1 1; 2 5])
spearman (marks, hours)
kendall (marks, hours)
spearman ([marks; hours; -hours]')
kendall ([marks; hours]', [hours; marks .^ 2]')

%% rescaling
rescale ([4 8; 6 20])
rescale ([4 8 NaN 20], -1, 1, "inputmax", 12)
rescale (uint8 ([7 7]))

%% regression
X = [ones(5, 1), [1; 2; 4; 5; 9]];
y = [3; 4; 9; 9; 20];
[beta, sigma, r] = ols (y, X)
[x, stdx, mse, S] = lscov (X, y, [1; 2; 1; 3; 1])
lscov (X, y, toeplitz ([2 1 0 0 0]))
detrend ([3 4 8 9 20])
detrend ([y, y .^ 2], 2)

%% polynomials-and-splines
polyout ([-2 0 1.23456789 -7], "t")
polyout (4)
polyreduce ([0 0 3 0 1])
pp = spline (0:4, [1 3 2 5 4]);
ppval (ppder (pp), [0.5 2.5])
ppval (ppder (pp, 2), [0.5 2.5])
ppval (ppint (pp), [0 1.5 4])
interpft ([2 5 3 1], 7)
interpft ([2 1; 5 0; 3 8], 2)

%% legendre-and-binomial
legendre (3, [-0.4 0.1 0.9])
legendre (3, 0.3, "sch")
legendre (4, 0.3, "norm")
size (legendre (1, zeros (3, 4)))
bincoeff (6, -1:7)
bincoeff ([1.5 -3], 3)
printf ("%d\n", bincoeff (40, 20));

%% rotations-and-bands
givens (5, -12)
[c, s] = givens (-8, 6)
planerot ([1; 2])
[below, above] = bandwidth (triu (magic (5), -2))
wilkinson (4)
chol2inv (chol ([4 1; 1 3]))

%% summaries-pairs-and-volumes
statistics ([3 1; 4 1; 9 2; 5 8; 11 6; 2 3])
cplxpair ([4, 2+i, -1, 2-i, -3+2i, -3-2i])
printf ("%.5f\n", integral3 (@(x, y, z) x + y .* z, 0, 2, 0, @(x) x, 0, @(x, y) x + y));
printf ("%.5f\n", triplequad (@(x, y, z) x .^ 2 * y + z, 0, 1, 1, 2, 0, 3));

%% diagonal-divides-sparse
D = diag ([3 7 1]);
D(3, 3) = 0;
X = D \ sparse ([1 0; 0.3 5; 2 2]);
issparse (X)
isequal (full (X), [1 0; 0.3 5; 0 0] ./ [3; 7; 1])
