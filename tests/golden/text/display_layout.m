%% switch-to-exponents
for x = [9999999 12345678 0.05 0.002 1234.5 12345.5 1e100]
  x
end
a = [999999 1], a = [1234567 1], a = [100.5 0.1], a = [100.5 0.01], a = [1e101 1]
%% nearly-whole-and-not-finite
a = [1 2] + 1e-10
a = [1000.5 NaN], a = [10000 Inf], a = [1 NA]
%% ranges
r = 0:4:11, r = -9:-8, r = 0:0.5:2, r = 0:1e6:2e6
c = {2:17}
%% complex
z = 100 + 2i, z = 1000.5 + 0.1i, z = complex (NaN, 10.5), z = 1e100 + 1i
z = [0.001+1i, 100], z = [complex(1000, NaN), 1+1i]
z = (10:18) + 1i
%% integers
n = int8 ([-128 4]), n = int16 ([-10 2; 3 4]), n = int8 (reshape ([1 2 -30 4], 1, 2, 2))
%% pages
a = reshape ([1.5 2 300 4], 1, 2, 2), a = reshape ([1 2.5], 1, 1, 2), a = true (1, 2, 1, 2)
a = repmat ('ab', [2 1 2]), a = cell (2, 1, 2)
%% structured-matrices
d = diag ([100.5 200.5]), p = eye (2)(:, [2 1]), d = (1 + 1i) * eye (2)
s = sparse ([1 0; 2.5 300]), s = sparse (3, 3), s = sparse (2)
%% nesting
s.a.b.c = 1; s.a.b.d = 'abc'; s.a.list = struct ('k', {1, 2}); s.f = @(t) t + 1; s.c = {['a'; 'b'], {}};
s
disp (s.a)
%% formats
for name = {'long', 'shorte', 'longg', 'shorteng', 'bank', 'rat', 'hex', '+'}
  format (name{1});
  x = 100 * pi, v = [pi -1 0], n = single (0.1), format;
end
format compact
c = {1, [1 2]}, w = 1:20
[numbers, spacing] = format
%% precision
output_precision (8); x = pi, v = [1000.5 0.001], n = 123456789
