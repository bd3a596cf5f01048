%% singles
x = single (0); h = single (1e-3); v = single (zeros (1, 5));
for k = 1:3000
  x = x + h * (1 - x ^ 2) + 1e-7; j = mod (k, 5) + 1;
  v(j) = max (v(j), sqrt (abs (x))) / 1.01;
end
printf ("%s %.9g\n", class (x), x); printf ("%.9g\n", v); disp (x == double (x))

%% sixty-four-bits
h = uint64 (5381); p = int64 (1); total = int64 (0); top = intmax ("int64") - 1500; bits = uint64 (1);
for k = 1:3000
  h = mod (h * 1103515245 + k, uint64 (1000000007));
  p = mod (p * int64 (987654321), 1000000009);
  total = total + p * 1000 / 7 - idivide (p, int64 (3));
  top = top + 1;
  bits = bitand (bitxor (bitshift (bits, 13), h), uint64 (2 ^ 48 - 1));
end
h, p, total, top, bits

%% functions-of-small-integers
a = int8 (-128); u = uint8 (3); n = int32 (0);
for k = 1:3000
  u = min (max (u + 7, 20), 240); u = mod (u, 200);
  n = n + int32 (abs (a)) + rem (int32 (k) - 1500, 7);
end
u, n
