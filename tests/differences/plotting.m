ax = gca;
shapes.lines = plot([1 2; 3 4]);
shapes.lines(2).Marker = 'o';
disp(get(shapes.lines(2), 'marker'))
h = plot(1:3);
h.YData(end - 1) = 7;
disp(h.YData)
ax.Title.String = 'through two handles';
disp(get(get(ax, 'title'), 'string'))
ax.FontSize += 2;
disp(ax.FontSize)
try, h.Colour = 'r'; catch e, disp(e.message); end
