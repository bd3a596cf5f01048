%% cellfun-result-classes
disp (class (cellfun (@(x) x, {int8(1), 2})))
disp (cellfun (@(x) x, {1, 'a'}))
disp (cellfun (@(x) x, {1, 2i}))
disp (cellfun (@upper, {'a', 'b'}))
disp (class (cellfun ('isempty', {})))
disp (size (arrayfun (@(k) struct ('k', k), [1; 2; 3])))
disp (cellfun (@plus, {1, 2}, {10}))
disp (cellfun (@sqrt, {4, -4}))
disp (cellfun ('length', {zeros(0, 3), 1:4}))
disp ([cellfun(@numel, {1:3, containers.Map({'a', 'b'}, 1:2)}), cellfun(@isempty, {[], 0})])
%% cellfun-failures
try, cellfun (@plus, {1, 2}, {1, 2, 3}); catch e, disp (e.message), end
try, cellfun (@sin, 1); catch e, disp (e.message), end
try, cellfun ('no_such_function', {1}); catch e, disp (e.message), end
try, arrayfun (@(x) [x, x], 1:2); catch e, disp (e.identifier), end
r = cellfun (@(x) error ('my:id', 'bad %d', x), {7}, 'ErrorHandler', @(e, x) e)
%% structfun-keeps-fields
[lo, at] = structfun (@min, struct ('a', [3, 1], 'b', [0, 9]), 'UniformOutput', false)
%% cutting-and-joining
a = reshape (1:24, 2, 3, 4);
c = mat2cell (a, [1, 1], [2, 1], [3, 1]);
disp (size (c)), disp (size (c{1, 1, 1})), disp (isequal (cell2mat (c), a))
disp (size (num2cell (a, [1, 3]))), disp (num2cell (a, 1){1, 2, 3}')
disp (cell2mat ({[1; 2], 3; 4, [5; 6]}))
disp (size (cell2mat (cell (0, 3))))
try, cell2mat ({1, 'a'}); catch e, disp (e.message), end
cellstr (['ab '; 'c  '])
%% struct-conversions
s = cell2struct ({1, 'x'; 2, 'y'; 3, 'z'}, {'n', 't'}, 2);
disp (size (s)), disp ([s.t]), disp (size (struct2cell (s)))
[t, p] = orderfields (struct ('b', 1, 'a', 2, 'C', 3))
disp (fieldnames (rmfield (s, 'n')))
disp (isfield (s, {'t', 'u', 3}))
try, rmfield (s, 'q'); catch e, disp (e.message), end
try, struct ('a', {1, 2}, 'b', {1, 2, 3}); catch e, disp (e.message), end
%% subscripts-as-data
s = setfield (struct (), 'a', {2}, 'b', [4, 5, 6]);
disp (getfield (s, 'a', {2}, 'b', {3}))
where = substruct ('.', 'a', '()', {2}, '.', 'b', '()', {1});
disp (subsref (s, where))
s = subsasgn (s, where, []);
disp (s.a(2).b)
%% map-order-and-types
m = containers.Map ('KeyType', 'int64', 'ValueType', 'double');
for k = [5, -3, 40, 0], m(k) = int8 (k); end
m(intmax ('int64')) = 1; m(intmax ('int64') - 1) = 2;
remove (m, 5);
printf ('%d ', keys (m){:}); printf ('%g ', values (m){:}); disp (class (m(40)))
try, m(1) = 'a'; catch e, disp (e.message), end
both = [containers.Map('b', 1); containers.Map({'a', 'b'}, {2, 'x'})]
values (both)
disp ([numel(both), length(both), size(both), isempty(containers.Map ())])
disp ([isequal(containers.Map ('a', 1), containers.Map ('a', 1)), isequal(containers.Map ('a', 1), containers.Map ('a', 2))])
