%% every-order-of-four-dimensions
for dims = {[3 4 2 5], [9 1 17 2], [1 8 1 3]}
  T = reshape(1:prod(dims{1}), dims{1});
  for order = perms(1:4)'
    P = permute(T, order);
    printf('%d ', size(P), (1:numel(P)) .^ 2 * P(:)); printf('\n');
  end
end
%% transposes-around-the-strip-width
for s = [7 8 9 16 19; 2 3 8 17 5]
  A = reshape(1:prod(s), s');
  printf('%d %d %d\n', (1:numel(A)) * A'(:), sum(uint8(A)'(:, end)), num2cell(A)'{end - 1});
end
%% subscripts-in-long-stretches
A = reshape(1:250, 50, 5);
B = A([2:50 1], :); disp(B([1 49 50], :))
A(20, :) = []; disp(A(18:21, :))
%% subscripts-that-are-not-positions
x = 1:5; x(1) = 0;
for bad = [0, -0, -1, 1.5, 0.25, NaN, Inf, 6, 2^52, 2^53]
  try, x([1 2 bad]); catch failure, disp(failure.identifier), end
end
%% large-parts-and-shapes-are-values-of-their-own
x = 1:10000; x(1) = 0;
column = x'; grid = reshape(x, 100, 100); tail = x(2:end); inner = tail(3:end-1); right = grid(:, 11:end);
x(5) = -1; column(6) = -2; grid(7) = -3; tail(end+1) = -4; right(end+1, :) = 1; inner += 1;
printf('%d ', sum(x), sum(column), sum(grid(:)), sum(tail), sum(inner), sum(right(:)), inner(1), right(2, 2));
queue = x;
while numel(queue) > 3, queue = queue(4:end); end
c = num2cell(x); d = c(2:end); d{1} = 'a'; c{3} = 'b';
printf('%d %d %d\n', queue, c{2}, d{2});
%% a-loop-writes-to-an-array-that-was-just-shared
A = zeros(70); total = 0;
for k = 1:60
  before = A(:);
  A(k, 2) = k;
  total += before(70 + k) + sum(before);
  before(1) = k;
end
printf('%d %d %d\n', total, A(1), sum(before));
