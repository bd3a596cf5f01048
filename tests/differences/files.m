%% tables-as-people-save-them
tables = {"1.5;2\n3;1400\n", "1,5;2\n3;1.400\n", "1,5\t2\r\n3\t1400\r\n", "\"1.5\",\"2\"\n\"3\",\"1,400\"\n", ...
          "\xef\xbb\xbfRun 7\n\nx,y\n1.5,2\n,\n3,1400\n", "1.5|2\r3|1400", ...
          [char([255 254]), reshape(["1.5 2\n3 1400"; char(zeros (1, 12))], 1, [])]};
for k = 1:numel (tables)
  fid = fopen ('t.txt', 'w'); fwrite (fid, tables{k}); fclose (fid);
  printf ('%s %s\n', mat2str (load ('t.txt')), mat2str (readmatrix ('t.txt')));
end
%% flawed-tables
tables = {"1,2\n#DIV/0!,4\n", "1 2\n3 4\n5\n", "1,2\n,4\n", "a,b\n1,\n3,\n", "x,y\n1,2\n"};
for k = 1:numel (tables)
  fid = fopen ('t.txt', 'w'); fwrite (fid, tables{k}); fclose (fid);
  try, load ('t.txt'); catch err, disp (err.message), end
  disp (mat2str (readmatrix ('t.txt')))
end
fid = fopen ('t.txt', 'w'); fwrite (fid, "1,234\t5\n"); fclose (fid);
try, load ('t.txt'); catch err, disp (err.message), end
%% stray-words-are-reported
fid = fopen ('t.csv', 'w'); fputs (fid, "a,b\n1,2\n3,oops\n5,6\n"); fclose (fid);
disp (mat2str (csvread ('t.csv', 1, 0))), disp (lastwarn ())
columns = textscan (fileread ('t.csv'), '%f %f', 'Delimiter', ',', 'HeaderLines', 1); disp (lastwarn ())
%% several-outputs-from-load
csvwrite ('t.csv', [1 2 3; 4 5 6]); [X, y] = load ('t.csv'); disp ([mat2str(X) mat2str(y)])
save ('v.mat', 'X', 'y'); clear X y
[y, X] = load ('v.mat'); disp ([mat2str(X) mat2str(y)])
try, [X, z] = load ('v.mat'); catch err, disp (err.message), end
%% failed-save-keeps-the-file
x = 1; save ('-v7', 'v.mat', 'x'); x = @sin;
try, save ('-v7', 'v.mat', 'x'); catch err, disp (err.message), end
try, save ('v.mat', 'misspelt'); catch err, disp (err.message), end
disp (load ('v.mat').x)
%% damaged-files
x = magic (4); save ('-v6', 'v.mat', 'x'); whole = fileread ('v.mat');
files = {whole(1:end-9), "# name: x\n# type: matrix\n# rows: 99999999\n# columns: 99999999\n 1\n", ...
         "# name: f\n# type: function handle\n@<anonymous>\n@sin + disp (1)\n", "MATLAB 7.3 MAT-file"};
for k = 1:numel (files)
  fid = fopen ('v.mat', 'w'); fwrite (fid, files{k}); fclose (fid);
  try, load ('v.mat'); catch err, disp (strtok (err.message, ';')), end
end
%% big-endian-mat-file
fid = fopen ('v.mat', 'w', 'ieee-be');
fwrite (fid, [blanks(124) char([1 0]) 'MI']);
fwrite (fid, [14 48, 6 8 6 0, 5 8 1 2, 65537], 'uint32'); fwrite (fid, [double('x') 0 0 0]);
fwrite (fid, [4 3, -2 300], 'int16'); fclose (fid);
disp (mat2str (load ('v.mat').x))
%% text-that-octave-loses
disp (sprintf ('%s %s %d', pi, 8364, -1e20))
disp (regexprep ('ab', '^(\s*)(.*)', '<$2>'))
disp (mat2str (sscanf ('20200102', '%4f%2f%2f')))
disp (mat2str (textscan ("1,2\n\n3,4,\n", '%f %f', 'Delimiter', ','){2}))
disp (jsonencode ([1e-20 1e25]))
disp (mat2str (['ab'; 'cd']))
%% only-text-is-written-as-a-table
try, writematrix(1, 't.csv', 'FileType', 'spreadsheet'); catch e, disp(e.message), end
