1;
function r = f(k), printf("%d ", k); r = k; end
function r = grow(), global g; g(end + 1) = 7; r = 9; end
d = 1:3; d(f(1)) = f(2); d(f(1):f(2)) = f(3); d(f(1), f(2)) += f(3); disp ("")
s(f(1)).a{f(2)} = f(3); new(f(1)) = f(2); y = d(f(1)) = f(2); [d(f(1)), e] = deal (f(2), f(3)); disp ("")
k = 1; d(k++) = k; d(k) = k++; d(k) += k++
global g; g = [1 2]; g(end + 1) = grow ()
try, d(f(0)) = f(5); catch e, disp (e.message); end
try, d(nothing) = f(5); catch e, disp (e.identifier); end
try, u(f(1)) += f(2); catch e, disp (e.message); end
rand ("state", 1); x = zeros (1, 4); c = {};
for k = 1:2000, x(ceil (4 * rand)) = rand; x(2) += rand; c{ceil (3 * rand)}.v = rand; end
printf ("%.6f ", x, c{1}.v, rand); disp ("")
