%% num2str
disp (num2str ([1 2; -300 4])), disp (num2str ([1 NaN Inf])), disp (num2str ([100.5 2.5]))
disp (num2str ([1+2i 30-4i; 5 6i])), disp (num2str ([pi+1i 2], '%5.1f')), disp (num2str ([pi 10], 3))
disp (num2str (1e16)), disp (num2str (99999.99999)), disp (num2str (intmax ('int64'), 20))
disp (int2str ([1.5 -20.2; 3 4])), disp (mat2str ([pi+1i; 2], [3 5])), disp (mat2str (true, 'class'))
%% str2double
disp (mat2str (str2double ({'1,222.5', '1e', '2i + 1', 'i*2', '-inf', '1 2', '1e400', '.5', '1 - i'})))
%% fractions
disp (rat (-1.3)), [n, d] = rat ([0.3 pi]), disp (rats ([0.75 -pi]))
%% bases
disp (dec2bin ([-3 300])), disp (dec2hex (intmax ('uint64'))), disp (dec2base (2.5, 10, 3, 2))
disp (dec2base (-60, 10)), disp (base2dec ({'ff', '1 0', 'g'}, 16)')
%% joining
strcat (['a '; 'bc'], 'x'), strcat ('ab ', {'c '}, 'd'), char ({'a', ''}, 65), strvcat ('a', '', 'bc')
strjoin ({'a', 'b', 'c'}, {'1', '2'}), strjust ([' a  '; 'bb  '], 'center')
%% splitting
[parts, gaps] = strsplit ('a, b', {',', ' '})
strsplit ('a1b22c', '\d', 'DelimiterType', 'RegularExpression')
[head, tail] = strtok ({'a b', 'c'})
%% comparing
strcmp ({'a', 'b'}, ['a'; 'x']), strncmpi ({'Abc', 1}, 'aBd', 2), strcmp ('', char (zeros (1, 0)))
endsWith ({'a.CSV', 'b'}, '.csv', 'IgnoreCase', true), strrep (['ab c'; 'x ab'], 'ab', 'z')
%% utf-8
disp (upper ('déjà')), disp (isalpha ('é1')), disp (regexp ('éa', 'a'))
%% regexp
[tokens, extents, pieces] = regexp ('ac', '(a)(b)?(c)', 'tokens', 'tokenExtents', 'split')
names = regexp ('a 1', '(?<l>[a-z])|(?<l>\d)', 'names'); disp ([names.l])
disp (regexp ('aab', 'a*', 'emptymatch')), disp (regexp ("a\n", 'a$')), disp (regexp ('a-]{', '[]\w-]+{', 'match'){1})
disp (regexp ('ab cd', '\<\w')), disp (regexprep ('abc', {'a', 'b'}, {'b', '[$0\t]'}))
%% json
disp (jsonencode (struct ('a', {1, 'x"'}, 'b', {[1 2; 3 NaN], {true, []}})))
disp (jsonencode (struct ('a', [1 2], 'b', struct ()), 'PrettyPrint', true))
jsondecode ('{"1a": [[1, 2], [3, null]], "b c": [true, "\u00e9"], "for": [{"k": 1}, {"k": 2}]}')
try, jsondecode ('{"a":'); catch err, disp (err.message), end
