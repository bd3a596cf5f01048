%% distributions
printf ('%.6f ', normpdf (1, 0, 2), normcdf ([-Inf, 1.96]), normcdf (1, 'upper'), norminv ([0, 0.025, 2])); disp ('')
printf ('%.6f ', tcdf (2, 5), tinv (0.95, 5), tpdf (0, 1), chi2cdf ([-1, 2], 2), fcdf (1, 4, 4), fpdf (1, 2, 2)); disp ('')
printf ('%.6f ', binocdf (1, 3, 0.5), binoinv (0.5, 3, 0.5), poisspdf (2, 1), poisscdf (0, 1), exppdf (0, 2)); disp ('')
%% leaving-out-nan
printf ('%g ', nanmean ([1, NaN; 3, 5]), nansum ([1, NaN; 3, 5], 2), nanstd ([1, NaN, 3, 5]), rms ([1, 7])); disp ('')
%% histcounts
[n, edges, bin] = histcounts ([1, 2, 2, 4]);
printf ('%g ', n, edges, bin); disp ('')
[n, edges] = histcounts ([2, 3, 5, 7, 11, 13, 17, 19, 23, 29], 6);
printf ('%g ', n, edges); disp ('')
printf ('%g ', histcounts ([0, 1, 3, 4], [0, 2, 4], 'Normalization', 'pdf')); disp ('')
%% distances
printf ('%g ', pdist2 ([0, 0; 3, 0], [3, 4; 0, 0]), pdist2 ([1, 0], [0, 2], 'cosine'), pdist2 ([1, 0], [0, 2], 'cityblock')); disp ('')
[d, k] = pdist2 ([0; 10; 4], [5; 9], 'euclidean', 'Smallest', 1);
printf ('%g ', d, k); disp ('')
%% samples
printf ('%g ', sort (randsample (4, 4)), randsample ([7, 8, 9], 3, true, [0, 1, 0]), normrnd ([1, 2], 0), size (unifrnd (0, 1, 2, 3))); disp ('')
%% infinite-data-keep-their-quantiles
printf ('%g ', quantile ([1, Inf, Inf], [0, 0.5])); disp ('')
%% other-means
printf ('%g ', geomean ([1, 4; 4, 9]), harmmean ([1, 4]), nanmax ([1, NaN, 3]), iqr (1:4, [3, 4])); disp ('')
