%% assignment
try, a = [1; 2]; a([1, 2], :) = ones (2, 1, 2); catch e, disp (e.message), end
try, a = 'ab'; a(1) = {1}; catch e, disp (e.message), end
try, a = [true, false]; a(1) = {1}; catch e, disp (e.message), end
%% operators
try, ones (2, 2, 2) / [2, 1; 1, 3]; catch e, disp (e.message), end
try, int8 ([1, 2; 3, 4]) \ eye (2); catch e, disp (e.message), end
try, c = {1}; c++; catch e, disp (e.message), end
try, s.a = 1; --s; catch e, disp (e.message), end
%% conversions
try, single ({}); catch e, disp (e.message), end
try, int8 (struct ()); catch e, disp (e.message), end
try, int8 (1i); catch e, disp (e.message), end
try, logical ({}); catch e, disp (e.message), end
%% sizes-before-classes
try, [[1; 2], struct('a', 1)]; catch e, disp (e.message), end
try, [struct('a', {1, 2}); struct('b', 1)]; catch e, disp (e.message), end
try, horzcat (struct ('a', 1), [1; 2]); catch e, disp (e.message), end
%% lists
try, c = {}; [x, y] = c{:}; catch e, disp (e.message), end
try, c = {1, 2}; [d{1:3}] = c{:}; catch e, disp (e.message), end
%% nested-targets
try, c = {1, 2}; c.a.b = 1; catch e, disp (e.message), end
try, s = struct ('a', {1, 2}); s.a(2) = 1; catch e, disp (e.message), end
try, a = [1, 2]; a{1:2} = 3; catch e, disp (e.message), end
%% assert-table
try, x = [1, 2]; y = [1, 3]; assert (x, y); catch e, disp (e.message), end
%% argument-checks
try, validateattributes (1, {'numeric'}, {'nrows', 7}); catch e, disp (e.identifier), end
message = nargoutchk (0, 1, 2)
%% indexing-what-cannot-be
try, c = {}; c{:}.a, catch e, disp (e.message), end
try, c = {@sin}; c{1}{2} = 1; catch e, disp (e.message), end
try, x = [NA, 1]; y = [1, 1]; assert (x, y); catch e, disp (e.message), end
