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

%% labels-have-a-position-to-move-from
plot ([0, 10], [0, 100]); h = ylabel ("y"); at = get (h, "position");
disp ([at(1) < 0, at(2)]); set (h, "position", at + [0, 5, 0]); disp (get (h, "position")(2))

%% curtains-and-turned-shapes
disp (get (meshz ([2, 3; 4, 5]), "zdata"))
h = patch ([0, 1, 1], [0, 0, 1], "r"); rotate (h, [0, 0, 1], 180, [0, 0, 0]); disp (round (get (h, "xdata")(:)'))
h = surf ([0, 0; 1, 1]); rotate (h, [1, 0, 0], 180, [0, 0, 0]); disp (round (get (h, "zdata")) + 0)

%% other-names-of-properties
figure ("position", [1, 2, 300, 400]); disp (get (gcf, "outerposition"))
set (gca, "xticklabels", {"a", "b"}); disp (get (gca, "xticklabel"){2})
