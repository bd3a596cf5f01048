%% gamma-and-beta
show = @(x) disp (mat2str (x, 11));
show (gamma ([-1, -0, -2.5, 0.5, 21, 172, NaN])), show (gammaln ([-0.5, 0, 300]))
show (psi ([0, -1.5, 1, 1 + i])), show (psi (3, [0.5, 20]))
show (beta ([1, -0.5, 0, 300], 2.5)), show (betaln (400, 500))
show (betainc ([0, 0.3, 1], 2.5, 4, 'upper')), show (betaincinv (0.2, 2.5, 4))
for tail = {'lower', 'upper', 'scaledlower', 'scaledupper'}
  show (gammainc ([0, 0.2, 3, 30, 48, -2, Inf], [1, 0.5, 3.5, 4, 50, 3, 2], tail{1}))
end
disp (class (gammainc (single (1), 2)))
%% error-functions-and-integrals
show = @(x) disp (mat2str (x, 11));
show (erf ([-1, 0.1, 1 + i])), show (erfc (20)), show (erfcx (50))
show (erfinv ([-2, -1, 0.3])), show (erfcinv (1e-3))
[k, e] = ellipke ([-Inf, -3, 0, 0.5, 1]); show ([k; e])
%% bessel
show = @(x) disp (mat2str (x, 10));
for f = {@besselj, @bessely, @besseli, @besselk}
  show (f{1} ([0, 1, 2.5], [0; 0.5; 30])), show (f{1} (-1.25, 2 - 3i, 1)), show (f{1} (0.25, -2))
end
show (besselh (1, 2, 3)), show (airy (2, -1.5))
%% primes-and-divisors
primes (30), isprime ([1, 2, 91, 97, 2^31 - 1]), isprime ([3i, 5i, 2 + 3i])
[p, n] = factor (360)
printf ('%d ', factor (uint64 (4294967291) * uint64 (65521)), factor (1), factor (1009^2 * 1013)); disp ('')
[g, a, b, c] = gcd ([15, -4], [20, 6], 8)
gcd (11 + 3i, 1 + 8i), lcm ([0, 4, -4], 6), lcm (int8 (100), 3)
try, gcd (1.5, 1); catch e, disp (e.message), end
%% counting
printf ('%.15g\n', factorial ([0, 20, 25, 170, 171]), nchoosek (50, 25));
nchoosek (1:4, 2), nchoosek ('abc', 2), nchoosek (1:3, 0), nchoosek (int8 (10), 5)
try, factorial (-1); catch e, disp (e.message), end
%% bits
bitand (uint8 ([12, 255]), 10), bitor (true, false), bitxor (int8 (-1), 5)
printf ('%d ', bitxor (intmax ('uint64'), 1), bitshift (1, [52, 53, -1]), bitshift (-7, -1), bitcmp (5)); disp ('')
bitshift (int8 ([-1, 127, -100]), 1), bitshift (uint8 (255), [-3, 1], 4), bitget (5, 1:4), bitset ([0, 7], 2, [1, 0])
%% coordinates
[theta, rho, z] = cart2pol ([1, -2], [1, 2], 3)
[azimuth, elevation, r] = cart2sph ([1, 2, 3; -1, 0, 2])
[x, y, z] = sph2cart (0.3, 0.4, 2)
[x, y] = pol2cart (1, [1, 2])
