%% sscanf
[x, count, message, next] = sscanf ('1 2 x', '%d')
disp (sscanf ('1 2 3', '%d', [2 Inf])), disp (sscanf ('010 0x1f 99999999999', '%i')')
disp (sscanf ('ab,cd', '%[^,],%s')), disp (sscanf ('Inf -inf NA +.5e1', '%f')')
[word, number] = sscanf ('ab 12', '%s %d', 'C')
%% textscan
textscan ("a b,1\n\"c,d\",\n", '%q %f', 'Delimiter', ',', 'EmptyValue', -1)
textscan ("# note\nL1 2.5 x\nL2 NA y", 'L%d8 %f %*s', 'CommentStyle', '#', 'TreatAsEmpty', 'NA')
textscan ("1 2 3\n4 5", '%f %f %f', 'CollectOutput', true)
[letters, numbers] = strread ('a 1 b 2', '%s %d')
%% lines-and-positions
fid = fopen ('lines.txt', 'w+');
fputs (fid, "ab\r\ncd\n\nef"); frewind (fid);
printf ('<%s> %d %d\n', fgetl (fid), ftell (fid), feof (fid));
fputs (fid, 'X'); fseek (fid, -1, 'cof');
printf ('<%s> <%s> <%s> <%s> %d\n', fgetl (fid, 1), fgetl (fid), fgetl (fid), fgetl (fid), feof (fid));
disp ([fgetl(fid), fseek(fid, 99, 'bof'), fclose(fid)])
try, fgetl (fid); catch err, disp (err.message), end
%% raw-numbers
fid = fopen ('raw.bin', 'w', 'ieee-be'); fwrite (fid, [1 -2 300], 'int16'); fwrite (fid, 0.5, 'float32'); fclose (fid);
fid = fopen ('raw.bin');
fread (fid, [2 Inf]), frewind (fid);
x = fread (fid, 3, '*int16', 0, 'ieee-be'), disp (class (x)), frewind (fid);
fread (fid, Inf, '2*uint8', 1)'
%% save-as-text
z = [1+2i NA]; n = uint16 ([1; 2]); t = ['ab'; 'cd']; r = 0:0.5:1.2; c = {true, single(0.1)};
s = sparse ([0 2]); d = eye (2); list = struct ('k', {1, 'x'});
text = save ('-', 'z', 'n', 't', 'r', 'c', 's', 'd', 'list');
printf ('%s', text(find (text == "\n", 1):end));
%% round-trips
s = sparse ([1i 0; 0 2]); big = intmax ('uint64'); word = 'héé'; none = struct ('a', {}); deep = {{ones(1, 2, 2)}};
for option = {'-text', '-binary', '-v7', '-zip'}
  save (option{1}, 'all.mat', 's', 'big', 'word', 'none', 'deep');
  back = load ('all');
  disp (isequal ({back.s, back.big, back.word, back.none, back.deep}, {s, big, word, none, deep}))
end
k = 2; f = @(x) x + k; save ('f.txt', 'f'); k = 5; save ('-append', 'f.txt', 'k'); clear f k
load f.txt; disp ([f(1) k])
%% tables
fid = fopen ('t.csv', 'w'); fputs (fid, "name,a,b\nx,1,2\ny,3,\n"); fclose (fid);
importdata ('t.csv'), dlmread ('t.csv', ',', 'B2:C3')
dlmwrite ('t.csv', [1+2i pi], ';', 1, 1); printf ('%s', fileread ('t.csv'));
%% pictures-and-sound
picture = uint8 (reshape (1:12, 2, 2, 3)); imwrite (picture, 'p.png', 'Alpha', uint8 ([9 8; 7 6]));
[back, ~, alpha] = imread ('p.png'); disp (isequal (back, picture)), disp (alpha)
imwrite (uint8 ([0 1; 2 0]), eye (3) * 0.2, 'p.png'); [indexed, map] = imread ('p.png')
imwrite (logical (eye (2, 9)), 'p.png'); disp (imread ('p.png'))
imwrite (repmat (uint8 (100), 8, 16), 'p.jpg'); back = imread ('p.jpg'); disp ([size(back) back(1)])
audiowrite ('s.wav', [0 0.5; -1 0.25], 8000); [y, rate] = audioread ('s.wav'), audioread ('s.wav', [2 2], 'native')
%% colours
colours = [1 0 0; 0.2 0.4 0.4; 0.5 0.2 0.9];
rgb2hsv (colours), hsv2rgb (ans), rgb2gray (uint8 (cat (3, 255, 100, 7)))
[indexed, map] = rgb2ind (cat (3, [1 0 1], [0 0 0], [0.5 1 0.5])), ind2rgb (indexed, map)(:)'
