%% numbers-and-vectors
printf ('%.6f\n', datenum (2024, 2, 29, 18, 30, 0), datenum (1999, 14, 1), datenum (2000, 1.5, 1), datenum ([1600, 3, 1; -1, 3, 1]));
disp (datevec ([739311.75; 0; 1]))
days = 693962:97:767010;
disp (isequal (datenum (datevec (days)), days'))
[n, name] = weekday ([739311, 739312], 'long')
disp (etime ([2024, 3, 1, 0, 0, 1.5], [2024, 2, 28, 0, 0, 0]))
disp (datestr (addtodate (739282, 1, 'month'))), disp (eomday ([1900, 2000], 2))
%% writing
for k = 0:31, disp (datestr (739311.5234, k)), end
disp (datestr ([739311; 739311.25])), disp (datestr (0.75))
disp (datestr ([2024, 12, 31, 23, 59, 59.9996]))
disp (datestr (739311.5234, 'dddd, mmmm dd yyyy HH:MM:SS.FFF'))
%% reading
disp (datevec ({'29-Feb-2024 18:30:05', '02/29/2024', '2024-02-29', 'Feb 29 2024', '2024-02-29T01:02:03Z'}))
disp (datevec ('31.12.99 11:15 PM', 'dd.mm.yy HH:MM PM', 1900))
disp (datevec ('2024-02-29 and more', 'yyyy-mm-dd'))
try, datevec ('yesterday'); catch e, disp (e.message), end
