%% taking-from-the-front
q = 1:6; q(7) = 7; kept = q;
for k = 1:40
  q(end + 1) = q(1) * 2; q(1) = [];
  if (mod (k, 9) == 0) q(2) = []; q = [q, k]; end
end
q, kept
copy = q; copy(1) = []; copy(1) = -1; copy(9) = 3, q'(1:2)
r = reshape (q(2:end), 2, []); q(1) = []; q = reshape (q, 2, []); q(3, :) = 1, r
c = {1, "two", [3 4], {5}, 6}'; c(1) = []; c(2) = []; c{end + 1} = 7
s = struct ("a", {1, 2, 3, 4, 5}); s(1) = []; s(2) = []; s(5).a = 9; {s.a}
t = "queueing"; t(1) = []; t(2) = []; t = [t, "!"]

%% dropping-the-front-of-a-long-vector
q = (1:9000) + 0; q(1) = 0; first = q;
for k = 1:12000
  head = q(1); q = q(2:end); q(end + 1) = head + k;
end
printf ("%d\n", numel (q), q([1 2 end]), sum (q), sum (first));
q = q(2:end - 3); q(2) = 0; q(1) = []; printf ("%d\n", numel (q), q([1 2 end]));

%% a-removed-cell-is-freed-at-once
c = {onCleanup(@() disp ("gone")), 2, 3, 4};
c(1) = []; disp ("after")
s.guard = onCleanup (@() disp ("replaced")); s.guard = 1; disp ("after")
c{1} = onCleanup (@() disp ("overwritten")); c(1) = {0}; disp ("after")
