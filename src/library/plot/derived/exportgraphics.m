% exportgraphics (H, FILE, "Resolution", DPI)
%
% Save the figure of H, as `print` does.
% >> plot (1:3); exportgraphics (gca, "line.png", "Resolution", 72); exist ("line.png", "file")
% ans = 2
function exportgraphics (h, file, varargin)
  if (nargin < 2 || mod (nargin, 2))
    print_usage ();
  end
  options = {};
  for pair = reshape (varargin, 2, [])
    % The file's extension settles the type of content.
    if (strcmp (validatestring (pair{1}, {"Resolution", "ContentType"}, "exportgraphics"), "Resolution"))
      options = {sprintf("-r%d", pair{2})};
    end
  end
  print (ancestor (h, "figure"), file, options{:});
end
