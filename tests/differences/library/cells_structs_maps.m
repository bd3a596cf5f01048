%% map-entries-change-in-parts
m = containers.Map ();
m('a') = [1, 2];
m('a')(2) = 5;
disp (m('a'))
%% cell2mat-with-blocks-in-rows
disp (cell2mat ({1, [2, 3]; [4, 5], 6}))
