%% lines-are-listed-as-they-run
file = fopen ("listed.m", "w");
fprintf (file, "%s\r\n", "disp (0)", "echo on", "% a comment", "", "x = [1", "  2]; y = 2",
         "for k = 1:2", "  if (k == 1)", "    disp one", "  else", "    disp two", "  end", "end",
         "while (y < 3)", "  y++;", "end", "inner", "eval ('y')", "echo off", "disp (5)", "echo", "% the end");
fclose (file);
file = fopen ("inner.m", "w");
fputs (file, "z = twice (4)\nif (z)\n  return\nend\nz = 0");
fclose (file);
file = fopen ("twice.m", "w");
fputs (file, "function y = twice (x)\n  y = 2 * x;\nend\n");
fclose (file);
source ("listed.m"); echo off

%% a-condition-may-start-on-the-next-line
if (false)
elseif
  y = 2;
  disp (y)
end
switch (y)
  case
    2
    disp ("two")
end

%% sourcing-a-function-file-calls-it
file = fopen ("greet.m", "w");
fputs (file, "function r = greet ()\n  disp (polyout ([1, 2], 'x')(1:3));\n  r = 1;\nend\n");
fclose (file);
source ("greet.m"); run greet.m
disp ([sizeof({1, "ab"}), sizeof(1i)])

%% whos-fits-its-columns
abcde = eye (3); whos
abcdefgh = abcde(:, [2, 1, 3]); whos
tall = zeros (1234567, 0); whos

%% nested-functions-share-a-global
file = fopen ("outer.m", "w");
fprintf (file, "%s\n", "function outer ()", "global level", "level = 1;", "raise (); disp (level), disp (peek ())",
         "function raise ()", "level += 4;", "end", "end", "function y = peek ()", "global level", "y = level;", "end");
fclose (file);
outer (); outer ();
