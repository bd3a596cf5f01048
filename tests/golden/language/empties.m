%% switch-compares-sizes
for subject = {[], '', zeros(1, 0), zeros(0, 3)}
  switch subject{1}
    case [], disp ('0x0')
    case zeros (1, 0), disp ('1x0')
    otherwise, disp ('other')
  end
end
%% loop-over-no-columns
for k = zeros (2, 0, 2), end
size (k)
%% range-of-empty-text
size ('':3)
%% padded-rows-without-characters
size (['abc'; char(zeros(2, 0))])
%% list-of-no-places
c = {4, 5};
a = {1, 2};
[a{[]}] = c{:}
%% empty-rows-of-text
size ([char(zeros(0, 3)); 'c']), size ([char(zeros(2, 0)); 'c']), size (['c'; char(zeros(1, 0))])
%% deal-to-no-places
c = {1, 2}; [c{[]}] = deal (0)
c = {}; [c{:}] = deal (0)
%% empty-structs-with-other-fields
size ([struct('a', {}), struct('b', {})])
