%% flags-and-widths
printf ('[%#g] [%#o] [%#X] [%#.0f] [% f] [%08.3f] [%.3d] [%8.3d] [%-5d]\n', 1, 8, 255, 1, 1, -pi, 5, -5, 5);
printf ('[%*.*f] [%-*s] [%+.0f] [%010f] [%5.1s]\n', 8, 2, pi, 4, 'a', 2.5, -Inf, 'xyz');
%% rounding
printf ('%.2f %.0f %.0f %.20g %.3g %.0e %.30f\n', 2.675, 0.5, 1.5, 0.1, 999.5, 25, 1 / 3);
printf ('%g ', 10 .^ (-6:7), 999999.5, 0.00009999995, realmin, realmax); printf ('\n');
%% values-that-do-not-fit
printf ('%d ', 1.5, 2^63, 2^64, 1e15 + 0.5, intmax ('uint64')); printf ('%u %x\n', -1, 0.5);
%% data-running-out
disp (sprintf ('a%db%dc', 1, 2, 3)), disp (sprintf ('a%db', 1, [], 2)), disp (sprintf ('a%sb'))
disp (sprintf ('%d|%s|', 'abc', 'def')), disp (sprintf ('%s|', [104 NaN 105]))
%% bad-templates
for template = {'%', 'a%yb', '%1$s'}
  try, sprintf (template{1}, 1); catch err, disp (err.message), end
end
