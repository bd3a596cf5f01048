% Arrays long enough for the paths that work in blocks, stop early or use several cores.
%% conversions
x = [-Inf, -300.5, -128.5, -2.5, -0.5, -0.49999999999999994, 0.5, 1.5, 127.5, 255.5, 65535.5, 4294967294.5, Inf, NaN];
for class = {"int8", "uint8", "int16", "uint16", "int32", "uint32"}
  y = cast (repmat (x, 1, 10000), class{1});
  printf ("%d ", y(end - 13:end), abs (y)(1:3), sign (y)(1:5), (-y)(1:3), (y .* y)(1:9), (y .^ 3)(1:9), sum (y));
  printf ("%d ", mod (y, 7)(1:14), rem (y, y(4))(1:14), max (y, 1.5)(1:14), min (y), nnz (y > 1), nnz (y == 255), nnz (y < -0.5));
  printf ("%d ", unique (y), mode (y), sort (y, "descend")(1), nth_element (y, 70001), idivide (y, y(8), "ceil")(1:9));
  printf ("\n");
end
f = single ((1:3000) / 7 - 100);
printf ("%s %.6g %g %g %d\n", builtin ("class", sin (f)), sum (abs (f)), floor (f)(2999), max (f, 0.1)(1), isreal (sqrt (f)));
%% any-and-all
A = zeros (700, 300); A(650, 2) = NaN; A(699, 3) = 1; A(1, 300) = -1;
disp ([find(any (A)), find(any (A, 2))', find(! all (A != 1)), find(! all (A >= 0, 2))'])
disp ([any(A(:)), all(A(:)), any(int8 (A))(3), all(NaN (1, 600)), any(A * 1i)(300), size(any (zeros (0, 3))), all(zeros (0, 1))])
%% running
A = reshape (mod ((1:240000) * 7919, 1013), 200, 300, 4); A(1:997:end) = NaN;
weigh = @(y) sum (y(! isnan (y)) .* mod (find (! isnan (y)), 11));
for dim = 1:3
  [y, at] = cummax (A, dim); [~, where] = min (A, [], dim); [~, order] = sort (A, dim);
  printf ("%d ", weigh (y(:)), weigh (at(:)), weigh (cummin (A, dim)(:)), weigh (cumsum (A, dim)(:)), weigh (where(:)));
  printf ("%d ", weigh (diff (A, 1, dim)(:)), weigh (max (A, [], dim)(:)), weigh (dot (A, A, dim)(:)), weigh (order(:)));
  printf ("\n");
end
[z, at] = max ([3 + 4i, -5, 5i, NaN, 1])
%% groups-and-rows
k = mod ((1:5000)' * 37, 11) + 1; k(k == 4) = 5;
disp ([accumarray(k, 1), accumarray(k, k, [], @max), accumarray(k, -k, [], @min), accumarray(k, 0.5, [], @sum, 9)]')
disp (accumarray ([1 2 1; 2 1 2; 1 2 1], [1 2 3])(:)')
for R = {[k, -mod(3 * k .* (1:5000)', 5)], [k / 7, mod((1:5000)', 3) * pi, -mod((1:5000)', 2) * 1e-300]}
  [~, order] = sortrows (R{1}); [u, first, owner] = unique (R{1}, "rows");
  printf ("%d ", order([1:3, end]), rows (u), sum (owner .* (1:5000)'));
end
disp (union (int8 ([3 1]), [2.2 1]))
disp (sort ([true false true], "descend"))
[r, c] = find ([0 0 0 1 0 0 0 1; 1 0 0 1 1 0 0 0]); disp ([r, c]')
disp (sub2ind ([3 4 2], [1 3], [4 2], [2 1]))
try, sub2ind ([3 4], 4, 1); catch, disp ("out of range"); end
try, sub2ind ([3 4], 1.5, 1); catch, disp ("not whole"); end
%% built-matrices
disp (toeplitz ([1 2 3], [1 5 6 7])); disp (hankel ([1 2], [2 7 8])); disp (toeplitz ("abc")); disp (toeplitz (4))
disp (pascal (4, 2)); disp (pascal (30)(end)); disp (vander ([2 3], 3)); disp (compan ([2 4 6 8]))
disp (size (kron (zeros (0, 2), ones (3)))); disp (kron ([1; 2], [3 4])); disp (cross ([1 2 3; 4 5 7], [0 1 5; 2 2 1]))
printf ("%.17g ", linspace (-1, 3, 200001)([1 2 100000:100002 200000 200001])); printf ("\n");
x = mod ((1:300) * 17, 23); y = conv (x, [1 2 3 4 5]); printf ("%d ", y([1:6, 36:38, end - 5:end]), sum (y .* (1:304)));
printf ("%d ", size (fftconv ((1:4)', [1 2])), size (fftconv (1:4, [1; 2])), size (statistics ([1 5 2 8 3]'))); printf ("\n");
%% sparse
S = sparse ([1 4 4 2 5], [1 1 3 4 4], 1:5, 5, 4); T = sparse ([4 3 5], [1 3 4], [-2 7 1], 5, 4);
disp (full ([S', (S + T)', S([5 1 4 4], [4 1 3 2])])); disp (nnz (S + T)); disp (full ([S; T](:, [3 3 1]))')
[r, c, v] = find ([S, T]); disp ([r, c, v]')
%% special
printf ("%.13g ", besselj (0:2, 7.5), bessely (-1, 0.25), besselj (40, 2), beta (5, 7), beta (-0.5, 2), gammaln (7.7)); printf ("\n");
[f, e] = log2 ([0 -8 0.3 Inf]); disp ([f; e])
days = 730000:730800; v = datevec (days'); disp ([isequal(datenum (v)', days), sum(v(:, 1:3)), sum(weekday (days))])
audiowrite ("a.wav", [0.1; -0.1; 0.99999; -1; 1; 2e-5], 8000); disp (audioread ("a.wav")' * 32768)
