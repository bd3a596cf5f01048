% Data at the edges of what can be drawn. Each plot must reach a file with only finite coordinates.
plots = {
  'plot([NaN, NaN])'
  'plot([1, Inf, -Inf, 2])'
  'plot([-realmax, realmax], [1e-320, 2e-320], "--")'
  'plot([1, 1 + eps], [1e15, 1e15 + 1])'
  'plot([0, 1e300], [0, 1], ":"); xlim([0, 1e-300])'
  'loglog([-1, 0], [0, -1], "o-")'
  'bar([0, 10, NaN, -1]); set(gca, "yscale", "log")'
  'hist([])'
  'area([1, NaN, 3, 4])'
  'pie([0, 0])'
  'polar(0, 0)'
  'quiver(0, 0, 0, 0)'
  'scatter(1:3, 1:3, [NaN, -1, 1e300], [NaN; 1; Inf])'
  'imagesc(NaN(2)); colorbar'
  'imagesc(5); xlim([1, 1 + 1e-9])'
  'imagesc(magic(3)); view(90, 0)'
  'contourf(ones(3))'
  'contourf([1, NaN, 3; Inf, 5, -Inf; 7, 8, 9], "ShowText", "on")'
  'surf([1, NaN; Inf, 4]); shading interp; camlight'
  'h = surf(magic(3)); set(h, "zdata", 1:2)'
  'h = plot(1:3); set(h, "xdata", 1:5, "linewidth", 1e9, "marker", "o", "markersize", 1e9)'
  'patch("faces", [1, 2, 9; 0, NaN, 1], "vertices", [0, 0; 1, 1], "facecolor", "interp", "cdata", 1:2)'
  'plot(1:3); daspect([1, 1e-300, 1]); legend("a"); colorbar'
  'plot(1:3); set(gca, "position", [0, 0, 0, 0], "xtick", [NaN, 2, 2, 1])'
  'plot(1:3); title([repmat("{^", 1, 500), "\\frac\\"]); text(NaN, 1e300, "far")'
  'subplot(40, 40, 1); plot(1:3); title("tiny"); xlabel("a"); legend("location", "southoutside")'
};
for k = 1:numel(plots)
  clf;
  eval([plots{k}, ';']);
  print -dpng -r30 out;
  print -dpdf out;
  print -dsvg out;
  drawing = regexprep(fileread('out.svg'), 'base64,[^")]*', '');
  if any(strfind(drawing, 'NaN')) || any(strfind(drawing, 'inf'))
    disp(plots{k});
  end
end
