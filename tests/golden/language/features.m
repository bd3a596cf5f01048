%% num2str-of-integers-with-precision
num2str (int8 ([1, 2; 30, 4]), 4)
%% signs-inside-a-cell
format +
x = {[1, -1; 0, 1]}
%% loop-over-fields
for [value, name] = struct ('a', 1, 'b', 'x')
  name, value
end
%% inline-function
f = inline ('x^2 + y');
f (2, 3), argnames (f), formula (f)
%% cleanup-runs-on-clear
c = onCleanup (@() disp ('second'));
disp ('first'); clear c; disp ('third')
%% warning-as-error
warning ('error', 'my:id');
try, warning ('my:id', 'count %d', 3); catch e, disp (e.identifier), disp (e.message), end
%% handles-inside-containers
s.f = @(x, varargin) x' + 1; s.g = @sin
c = {s.f, s.g}
%% what-sets-ans
1; x = 3; x; ans
x(1); ans
s.a = 7; s.a; ans
%% wide-integer-literals
uint64 (18446744073709551613), int64 (-9007199254740993), uint64 (-9007199254740993)
x = 9007199254740993; uint64 (x)
%% small-details-of-output
num2str ([true, false], 4)
eye (1, 3)'
r = 2:-1:-0; 1 / r(end)
format rat; [0.5, NA]
