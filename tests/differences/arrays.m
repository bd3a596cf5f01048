%% several-dimensions
A = reshape(1:8, 2, 2, 2);
printf('%d ', sum(A, 'all'), sum(A, [1 3]), prod(A(:, :, 1), [1 2]), max(A, [], 'all'), min(A, [], [1 2]))
printf('%d ', any(A == 3, 'all'), all(A > 1, [1 2]))
[~, at] = max([1 9; 3 4], [], 2, 'linear');
printf('%d ', at)
printf('\n')

%% words-about-nan-and-direction
printf('%g ', sum([1 NaN 2], 'omitnan'), cumsum(1:3, 'reverse'), max([1 NaN], [], 'includenan'))
printf('\n')

%% round-to-digits
printf('%g ', round(3.14159, 2), round(1250, -2), round(0.012345, 2, 'significant'))
printf('\n')

%% documented-results
printf('%g ', idivide(int8(-7), int8(2)), diff([1 2; 4 8], 2), accumarray([1; 3], [1 2], [], @max, 7))
printf('%.4f ', sind(int8(30)), imag(perms(2i)), sortrows(1:2))
printf('\n')
