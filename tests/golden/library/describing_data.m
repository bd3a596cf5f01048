%% spread-and-shape
x = [1, 2; 2, 9; 7, 4; 4, 4; 11, 0];
range (x), center (x, 2), meansq (x), mad (x), mad (x, 1), zscore (x)
skewness (x), kurtosis (x, 0), iqr (x), iqr (x, 'all')
[z, c, s] = normalize ([1, NaN, 3, 8])
normalize (x, 'range', [2, 4]), normalize (x, 'center', 'median', 'scale', 'mad'), normalize (x, 2, 'norm', 1)
%% quantiles
for method = 1:9, disp (mat2str (quantile ([1, 2, 7, 4, 11, 20], [0.1, 0.25, 0.5, 0.95], 2, method), 6)), end
prctile ([1, 5; NaN, 2; 3, 9], [10, 50])
disp (quantile (reshape (1:12, 2, 3, 2), [0.3, 0.6], 2)(:)')
%% moving-windows
x = [1, 2, 7, 4, 11];
disp ([movmean(x, 2); movsum(x, [2, 0]); movmedian(x, 3); movstd(x, 3); movmax(x, 4)])
disp ([movmean(x, 3, 'Endpoints', 'periodic'); movmean(x, 3, 'Endpoints', 0)])
disp (movsum ([x; x], 3, 2)), disp (movmean ([1, NaN, 3, 4], 3))
%% covariance
x = [1, 2; NaN, 7; 4, 4; 5, 1];
cov (x), cov (x, 'omitrows'), cov (x, 1, 'partialrows'), cov ([1, 2, 4], [1, 5, 2]), cov ([1i, 2; 3, 4i; 1, 1])
[r, p, low, high] = corrcoef ([1, 2, 4, 7, 3], [1, 5, 2, 9, 1])
corrcoef (x, 'rows', 'pairwise'), corrcoef ([1, 1; 1, 2; 1, 3]), corr ([1; 2; 4], [1, 5; 2, 2; 3, 0])
%% histc
[n, bin] = histc ([0, 1, 1.5, 3, 4, NaN], 1:3)
histc ([1, 2; 2, 3], 1:3), histc ([1, 2; 2, 3], 1:3, 2)
%% dimensions-beyond-the-array
disp (iqr (1:4, 3))
