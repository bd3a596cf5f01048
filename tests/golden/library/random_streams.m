%% uniform-stream
rand ('state', 42); printf ('%.17g\n', rand (1, 2), rand (1, 1000)(end), rand (1, 'single'), rand);
rand ('twister', [1, 2, 3]); printf ('%.17g\n', rand);
rng (7); printf ('%.17g\n', rand, randn);
%% other-streams
randn ('state', 3); printf ('%.10g\n', randn, sum (randn (1, 50000)));
rande ('state', 3); printf ('%.10g\n', rande, sum (rande (1, 50000)));
randg ('state', 3); printf ('%.10g\n', randg (0.3), sum (randg (2.5, 1, 5000)));
randp ('state', 3); disp (arrayfun (@randp, 1:10))
%% integers-and-permutations
rand ('state', 1);
disp (randi (6, 2, 4)), disp (randi ([-3, 4])), disp (class (randi (9, 1, 'uint8')))
disp (sum (arrayfun (@(n) sum (randi (n, 1, mod (n, 7))), 1:300)))
disp (randperm (8)), disp (randperm (1000, 4)), printf ('%.17g\n', rand);
%% saved-state
rand ('state', 5); rand (1, 700);
state = rand ('state'); settings = rng ();
printf ('%d\n', state([1, 624, 625]));
a = rand (1, 3); rand ('state', state); b = rand (1, 3); rng (settings);
disp (isequal (a, b, rand (1, 3)))
