% A program as it might be copied from a blog. Octave cannot parse it; mini-octave runs it.
% docs/language.md explains the four rules that it relies on.

function total = drift(path, num\_steps)     % a Markdown escape in a name
  total = 0;
  for k in 1:num\_steps                      % "in" for "="
    total = total + path(k + 1) - path(k);   % a slip: the last pass reads past the end
  end
end

[x, y] = load('ex1data1.txt');               % the last column is y
num\_steps = 200;
slope = 0;
slopes = zeros(1, num\_steps);
for k in 1:num\_steps
  slope = slope - 0.001 * mean((slope * x - y) .* x);
  slopes(k) = slope;
end

moved = drift(slopes, num\_steps);           % holds the error, which is raised only if it is used
fprintf('Slope through the origin: %.5f\n', slope);
