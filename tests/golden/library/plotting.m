%% automatic-limits
warning off; figure('visible', 'off');
plot([1 2 3], [2 7.3 11]); disp([axis, get(gca, 'ytick')])
plot([1 1], [5 5]); disp(axis)
plot(0, 0); disp(axis)
plot(1:1500); disp(axis)
plot([-0.031 0.22], [1e4 3.3e5]); disp(xlim), disp(ylim)
semilogy([2 30 4500]); disp(axis)
bar([1 2; 3 4; 5 6]); disp(axis)
barh(1:3); disp(axis)
stem(1:3); disp(axis)
hist([1 2 2 3 7]); disp(axis)
imagesc(magic(4)); disp([axis, caxis])
surf(magic(4)); disp([axis, caxis])
contour(magic(4) * 1.1); disp([axis, caxis])
plot([2 3 4.5]); axis tight; disp(axis)
axis([0 4 1 9]); disp(axis), disp(xlim('mode'))
axis auto; disp(axis)

%% histogram-counts
[n, x] = hist([1 2 2 3 7])
[n, x] = hist([1 1.5 2 2.5 3 7 NaN], [1 2 3]')
[n, x] = hist([5 5 5], 4)
[n, x] = hist(magic(3), 2)
n = hist([1 2 3 4 Inf], 2, 1)

%% contour-matrix
c = contourc(magic(4), [8.5 8.5])
c = contourc(magic(5), [10 20])
c = contourc([1 0; 0 1], [0.4 0.6])
c = contourc([1 2 3; 2 NaN 4; 3 4 5; 4 5 6], [4.5 4.5])
[c, levels] = contourc(10:10:70, 1:7, peaks(7), 3)
c = contourc([0 0 0 0 0; 0 0 0 1 0; 0 0 0 0 0; 0 1 0 0 0; 0 0 0 0 0], [0.5 0.5])

%% colour-maps
for name = {'jet', 'hot', 'hsv', 'gray', 'bone', 'cool', 'copper', 'autumn', 'spring', 'summer', 'winter', 'pink', 'lines', 'viridis'}
  for n = [1 2 5 11 64]
    printf('%s %d: %.3f %.3f %.3f\n', name{1}, n, (1:n) * feval(name{1}, n) / n + 1e-7);
  end
end

%% shapes
[x, y] = stairs([1 2 3], [4 5 6])
[x, y] = bar([1 2], [4 5])
[x, y, z] = sphere(4); printf('%.3f ', x + 2, y + 2, z + 2); disp('')
z = peaks(3)

%% handles
warning off; figure(2, 'visible', 'off');
h = plot(magic(3), 'linewidth', 2);
disp(size(h)), disp(get(h, 'linewidth')), disp(get(h(2), 'color'))
disp(isequal(get(gca, 'children'), flipud(h)))
set(h(1), 'tag', 'first', 'color', 'r'); disp(findobj('tag', 'first') == h(1)), disp(get(h(1), 'color'))
hold on; disp(get(plot(1:2), 'color')); hold off
title('kept?'); plot(1:2); disp(ishandle(h')), disp(isempty(get(get(gca, 'title'), 'string')))
try, set(gca, 'foo', 1); catch e, disp(e.message); end
try, get(77, 'tag'); catch e, disp(e.message); end
try, xlim([1 0]); catch e, disp(e.message); end
try, x = 2; x.foo = 1; catch e, disp('a number has no fields'); end
close all; disp(isempty(get(0, 'currentfigure')))
%% bar-corners
for layout = {'grouped', 'stacked', 'hist', 'histc'}
  [x, y] = bar([2 5 9], [1 2; 3 5; 4 1], 0.6, layout{1});
  printf('%g ', x, y, size(x)); printf('\n');
  [x, y] = barh([2 5 9], [7 -1 2], layout{1});
  printf('%g ', x, y + 0); printf('\n');
end
[x, y] = bar(3, [4 5 6]); printf('%g ', x, y); printf('\n');
%% histogram-classes-and-map-digits
[n, x] = hist(single([2 4 9]), 2); printf('%s ', class(n), class(x));
[n, x] = hist([2 4 9], single([3 8]), single(1)); printf('%s ', class(n), class(x));
printf('%.8f ', viridis(3)); printf('\n');
%% more-colour-maps
for name = {'prism', 'flag', 'rainbow', 'ocean', 'cubehelix', 'turbo'}
  for n = [1 5 12 64]
    map = feval(name{1}, n);
    printf('%s %.6f %.6f %.6f\n', name{1}, (1:n) * map);
  end
end
%% outlines-of-roses-graphs-and-ellipsoids
[theta, r] = rose([0.3 0.4 2.5 4 6 -1], 5); printf('%.4f ', theta, r); printf('\n');
[x, y] = gplot([0 1 0; 0 0 1; 1 1 0], [0 0; 3 0; 1 2]); printf('%g ', x, y); printf('\n');
[x, y, z] = ellipsoid(1, 2, 3, 2, 3, 4, 3); printf('%.4f ', x, y, z); printf('\n');
printf('%.4f ', brighten([0.2 0.5 0.9], 0.3), brighten([0.2 0.5 0.9], -0.3)); printf('\n');
