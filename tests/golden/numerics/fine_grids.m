%% lsode-on-a-fine-grid
t = linspace (0, 10, 20001)';
x = lsode (@(x, t) [x(2); -x(1)], [0; 1], t);
printf ("%d %.5f %.5f\n", max (abs (x(:, 1) - sin (t))) < 1e-5, x(777, 1), x(end, 2));

%% lsode-backwards-with-repeated-times
t = [2, 2, 1.999:-0.001:1, 1];
printf ("%.5f\n", lsode (@(x, t) -x, 1, t)([2, 500, end]));

%% sombrero
disp (sombrero (4)), [x, y, z] = sombrero (); disp ([size(z), x(1, 2), y(2, 1)])

%% isosurface-of-a-sphere
[x, y, z] = meshgrid (-2:0.2:2);
s = isosurface (x, y, z, sqrt (x .^ 2 + y .^ 2 + z .^ 2), 1.5);
corner = @(k) s.vertices(s.faces(:, k), :);
area = sum (sqrt (sumsq (cross (corner (2) - corner (1), corner (3) - corner (1), 2), 2))) / 2;
printf ("%.0f %.1f\n", area, max (sqrt (sumsq (s.vertices, 2)))); disp (fieldnames (s)')
[faces, vertices, colors] = isosurface (x, y, z, x + y, 0.1, z);
disp ([max(abs (colors - vertices(:, 3))) < 1e-12, columns(faces)])
