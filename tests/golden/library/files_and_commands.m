%% file-names
disp (fullfile ('a/', '/b', '', 'c.m')), fullfile ('a', {'b', 'c'})
for name = {'a/b.tar.gz', '/a', '.rc', 'a.b/c', 'a/'}
  [folder, base, extension] = fileparts (name{1});
  printf ('[%s][%s][%s]\n', folder, base, extension);
end
%% files-and-folders
mkdir ('top/inner');
[ok, message] = mkdir ('top')
file = fopen ('top/a.txt', 'w'); fputs (file, 'abc'); fclose (file);
copyfile ('top/a.txt', 'top/b.txt'); movefile ('top/b*', 'top/inner');
listing = dir ('top');
printf ('%s ', listing.name); disp ([listing.isdir]), disp (dir ('top/inner/*.txt').bytes)
disp (genpath ('top'))
ok = copyfile ('top/a.txt', 'top/a.txt'); disp (fileread ('top/a.txt'))
[ok, message] = rmdir ('top')
delete ('top/*.txt'); disp (isfile ({'top/a.txt', 'top/inner/b.txt'}))
confirm_recursive_rmdir (false); rmdir ('top', 's'); disp (isfolder ('top'))
%% functions-follow-the-path
for k = 1:2
  mkdir (sprintf ('d%d', k));
  file = fopen (sprintf ('d%d/number.m', k), 'w');
  fprintf (file, 'function n = number ()\n  n = %d;\nend\n', k); fclose (file);
end
addpath ('d1'); disp (number ())
addpath ('d2'); disp (number ())
rmpath ('d2'); disp (number ())
cd d2; disp (number ())
%% commands
setenv ('MINI_WORD', 'two words'); printf ('first\n');
status = system ('echo "$MINI_WORD"')
[status, output] = system ('printf abc; exit 3')
disp ([compare_versions('1.10', '1.9', '>'), compare_versions('2', '2.0.0', '=='), verLessThan('Octave', '9')])
