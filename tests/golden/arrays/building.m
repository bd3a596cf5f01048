%% constants
show(@() zeros(2, -1))
show(@() ones([1 2], 'int8'))
show(@() NaN(1, 2, 'like', single(1)))
show(@() true(2))
show(@() eye(2, 3))
show(@() eps([0 1000 Inf]))
show(@() eps(single(1)))
show(@() realmin('single'))
show(@() zeros(1.5))
show(@() NaN(1, 'int8'))

%% spacing
show(@() linspace(0, 1, 5))
show(@() linspace([0; 1], 2, 3))
show(@() linspace(0, 1, 1))
show(@() linspace(-Inf, Inf, 3))
show(@() logspace(0, pi, 3))
show(@() nthargout(2, 2, @meshgrid, 1:2, 1:3))
show(@() nthargout(2, 2, @ndgrid, 1:2, 1:3))

%% repeating
show(@() repmat([1 2; 3 4], 2, 2))
show(@() repmat(reshape(1:4, 1, 2, 2), [2 1 2 2]))
show(@() repmat('ab', 0, 2))
show(@() repelem([1; 2], [2 1]))
show(@() repelem([1 2; 3 4], 1, 2))
show(@() postpad(1:2, 4))
show(@() prepad(1:3, 2))
show(@() resize([1 2], 2, 1))

%% shapes
show(@() reshape(1:6, [], 2))
show(@() reshape(1:6, [], 4))
show(@() permute(reshape(1:8, 2, 2, 2), [3 1 2]))
show(@() squeeze(ones(1, 1, 2)))
show(@() shiftdim(ones(1, 1, 2)))
show(@() size(shiftdim(ones(2, 3), -2)))
show(@() cat(3, [], [], [1 2]))
show(@() vertcat([1 2], 3))

%% rearranging
show(@() flip([1 2; 3 4], 2))
show(@() rot90([1 2; 3 4], 3))
show(@() circshift(1:5, -7))
show(@() circshift([1 2; 3 4], [1 1]))
show(@() perms([1 2 3]))
show(@() perms([1 1 2], 'unique'))

%% diagonals
show(@() diag([1 2], -1))
show(@() diag(magic(3), 1))
show(@() diag(ones(2), 5))
show(@() diag(sparse([1 2]), 1))
show(@() tril(magic(3), -1))
show(@() triu(sparse(magic(3)), 1))
show(@() blkdiag(1, [2; 3]))
show(@() istriu([1 2; 0 3]))
