%% polynomials
show = @(x) disp(mat2str(round(x * 1e8) / 1e8 + 0));
polyval([1 2 3], [1 2; 3 4]), polyvalm([1 2 3], [1 2; 3 4]), polyder([1 2 3 4]), polyint([3 2], 5)
show(roots([1 -6 11 -6])), show(roots([0 1 2 5 0])), show(poly([1 2 3])), show(poly([1 2; 3 4])), show(poly([1i 2]))
[q, r] = deconv([2 7 8 9], [2 1]), [top, bottom] = polyder([1 0], [1 2 1])
[r, p, k, e] = residue([1 1 1], [1 -5 8 -4]); show([r p e])
[r, p, k] = residue([2 0 0 1], [1 2 5]); show([r p]), show(k)
[b, a] = residue(r, p, k); show(b), show(a)
%% fitting
x = 1:6; y = [1 4 8 17 24 37];
[p, S] = polyfit(x, y, 2); [f, d] = polyval(p, [0 7], S); printf('%.7g ', p, S.normr, S.df, S.R(1, :), f, d);
[p, S, mu] = polyfit(x, y, 1); printf('%.7g ', p, mu, polyval(p, 3, [], mu), polyfit(x, y, [true false true]));
disp('')
%% interpolation
x = [0 1 2.5 4 5]; y = [1 3 2 2 6]; at = [-1 0 0.5 1.75 3 4.9 5 6];
for method = {'linear', 'nearest', 'previous', 'next', 'pchip', 'cubic', 'spline'}
  printf('%.6g ', interp1(x, y, at, method{1}), interp1(fliplr(x), fliplr(y), at, method{1}, 'extrap')); disp('')
end
interp1(x, [y; 2 * y]', [0.5 9], 'linear', 0), interp1([4 6 9], 2.5), interp1([1 2 2 3], 1:4, 2, 'left')
printf('%.6g ', spline(x, [0 y 1], at), spline(x(1:3), y(1:3), at), spline(x, [y; -y], 0.3), pchip(x, y + 1i * x, 2), spline([0 1], [1 2 5 0], 0.4));
pp = spline(x, y), [breaks, coefs] = unmkpp(mkpp(0:2, [1 2; 3 4])), ppval(mkpp(0:2, 1:8, 2), [0.5 1.5 3])
%% surfaces
Z = [3 -1 2 1; 5 4 3 7; 1 6 2 9; 0 2 8 4];
for method = {'linear', 'nearest', 'cubic', 'pchip', 'spline'}
  printf('%.6g ', interp2(Z, [1.3 2.5 3.8], [1.2; 3.9], method{1})); disp('')
end
interp2(Z(1:2, 1:2), 1), interp2(0:3, 10:10:40, Z, [0.5 9], [15 15], 'linear', -1)
%% differences
gradient([1 4 9 16], 2), [dx, dy] = gradient(magic(3), 0.5, [0 1 3]), gradient(@(x) x .^ 2, 3, 0.5), del2(magic(4))
trapz([1 4 9]), trapz([0 1 3], magic(3), 2), cumtrapz(0.5, [1 4 9]), cumtrapz(magic(3), magic(3))
%% polygons
x = [0 4 2 4 0 1]; y = [0 0 2 4 4 2];
polyarea(x, y), [inside, on] = inpolygon([2 3 2 9], [1 2 0 9], x, y), [k, area] = convhull(x, y)
