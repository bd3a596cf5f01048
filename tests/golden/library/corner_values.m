%% diagonal-survives-a-write-to-its-diagonal
D = diag ([2 4 8]);
D(2, 2) = 0
D \ [1; 1; 1]
D(9) += 1
for k = 1:2000
  D(1, 1) = k;
end
D
D(1, 2) = 3

%% complex-linspace-with-infinite-ends
linspace (complex (0, -Inf), complex (4, Inf), 3)
linspace (complex (Inf, 2), complex (Inf, 6), 3)
linspace (complex (-Inf, -1), complex (Inf, 1), 3)

%% moments-in-single
x = single ([2 3 5 7 11 30]);
printf ("%.6g\n", skewness (x), kurtosis (x));
class (kurtosis (x))

%% scaled-gammainc
printf ("%.13g\n", gammainc ([0.01 1.5 40], 1, "scaledlower"));

%% qr-applies-the-rounded-factor
A = single ([4 1; 2 7; 1 3]);
B = single ([1 2; 3 5; 7 11]);
[Q, ~] = qr (A);
[C, ~] = qr (A, B);
isequal (C, Q' * B)

%% regexp-options-with-endings
regexp ("one two", '\w+', "matches")
regexp ("One", 'o', "matchcase", "starts")

%% strread-keeps-a-named-line-end-apart
[a, b] = strread ("5;;6\n;;7\n8;9", "%f %f", "delimiter", ";", "multipledelimsasone", 1, "endofline", "\n")

%% seeded-gamma-and-poisson-arrays
randg ("state", 7);
printf ("%.10g\n", randg (0.4, 2, 2));
randp ("state", 7);
randp (3, 2, 5)

%% valid-names
[names, changed] = matlab.lang.makeValidName ({"unit price", " 7 up", "while", "ok", "a+b", ""})
matlab.lang.makeValidName ("3%", "ReplacementStyle", "hex", "Prefix", "col")
fieldnames (jsondecode ('{" net pay ": 1, "week 2": 2}'))

%% unique-strings
[names, changed] = matlab.lang.makeUniqueStrings ({"t", "t", "t_1", "v"}, "v")
matlab.lang.makeUniqueStrings ({"height", "height", "height"}, [3 2], 5)

%% base64
text = matlab.net.base64encode (uint8 ([0 200 255 16]))
matlab.net.base64decode (text)

%% unknown-options-clear-nothing
kept = 1; clear -foo; clearvars -foo; exist ("kept")

%% no-variables-in-a-formula
symvar ("1 + 2")

%% options-that-do-not-apply
for call = {"any ([0 NaN], 'omitnan')", "mode ([1 NaN], 'omitnan')", "iqr ([1 NaN 5], 'includenan')", ...
            "skewness ([1 2 NaN], 1, 'omitnan')", "ismember ('a', {'a'}, 'junk')", ...
            "fft (1:4, 'symmetric')", "integral2 (@times, 0, 1, 0, 1, 'Waypoints', 0.5)"}
  eval (call{1}, "disp refused");
end

%% critical-times-catch-a-pulse
printf ("%.5f\n", lsode (@(x, t) double (t > 50 && t < 50.01), 0, [0 100], [50.001 50.009]))

%% bytes-of-nested-values
nested = {1, {int8(1:3), struct("a", {"xy", single(2)})}};
listed = whos ("nested"); listed.bytes
