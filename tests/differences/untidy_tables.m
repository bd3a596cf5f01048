%% rows-without-numbers-are-reported
for text = {"Sales\n1,2\n3,4\n", "1,2\n3,4\n,\n,\n", "1,$2\n3,$4\n", "1,2\n,\n3,4\n"}
  fputs (fopen ('t.csv', 'w'), text{1}); fclose ('all'); lastwarn ('');
  printf ('%s %s\n', mat2str (csvread ('t.csv')), lastwarn ());
end
%% skipped-heading-is-not-reported
fputs (fopen ('t.csv', 'w'), "a,b\n1,2\n3,4\nend\n"); fclose ('all');
printf ('%s [%s]\n', mat2str (csvread ('t.csv', [1 0 2 1])), lastwarn ());
%% lost-cells-are-reported
for text = {"1,2\n3,about 4\n5,6\n", "1,2\n3,4\nTHE END\n", "a1,2\na2,4\n"}
  fputs (fopen ('t.csv', 'w'), text{1}); fclose ('all'); lastwarn ('');
  printf ('%s %s\n', mat2str (readmatrix ('t.csv')), lastwarn ());
end
%% textscan-reports-a-stop-inside-a-line
c = textscan ("1,2\n3,4\nnext block\n", '%f%f', 'Delimiter', ','); printf ('[%s]\n', lastwarn ());
c = textscan ("1,2,note\n3,4,note\n", '%f%f', 'Delimiter', ','); disp (lastwarn ())
%% commas-between-spaces-are-ambiguous
fputs (fopen ('t.txt', 'w'), "1,5 2,5\n3,25 4,5\n"); fclose ('all');
try, load t.txt; catch e, disp (e.message); end
dlmread ('t.txt'); disp (lastwarn ())
fputs (fopen ('t.txt', 'w'), "1, 5 2, 5\n"); fclose ('all'); disp (load ('t.txt'))
