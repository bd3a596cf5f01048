function save_then_load()
  % Each format gives back, bit for bit, every value that it can hold.
  for format = {{'-text'}, {'-binary'}, {'-v6'}, {'-v7'}, {'-text', '-zip'}, {'-binary', '-zip'}}
    check(any_value(2, format{1}{1}(2) ~= 'v'), format{1}{:});
  end
  dims = randi(4, 1, 2);
  check(pick(doubles(dims), complex(doubles(dims), 1), char(randi([32 126], dims))), '-v4');
  x = doubles(dims);
  save -ascii -double file x
  assert(load('file'), x);
end

function check(x, varargin)
  save(varargin{:}, 'file', 'x');
  back = load('file');
  if ~identical(x, back.x)
    error('%s changed\n%s\ninto\n%s', strjoin(varargin), save('-', 'x'), save('-', '-struct', 'back'));
  end
end

function x = doubles(dims)
  awkward = [0, -0, 1, NaN, NA, Inf, -Inf, realmax, realmin / 8, 0.1, 2^53 + 2];
  x = randn(dims) .* 10 .^ randi([-300 300], dims);
  chosen = rand(dims) < 0.3;
  x(chosen) = awkward(randi(numel(awkward), nnz(chosen), 1));
end

% Octave's own formats also hold function handles, and text that is not UTF-8.
function x = any_value(depth, is_own)
  dims = pick([1 1], [1 3], randi([0 3], 1, 2), randi(3, 1, 2), randi([0 2], 1, 3), randi(2, 1, 4));
  switch randi(ifelse(depth > 0, 14, 10))
    case 1, x = doubles(dims);
    case 2, x = single(doubles(dims));
    case 3, x = cast(complex(randn(dims), doubles(dims)), pick('double', 'single'));
    case 4, x = cast(doubles(dims), [pick('int', 'uint'), pick('8', '16', '32', '64')]);
    case 5, x = rand(dims) < 0.5;
    case 6, x = char(randi([0, ifelse(is_own, 255, 127)], dims));
    case 7, x = pick('', 'naïve ∑ 😀', "two\r\nlines\n", '# name: x', ' ', ['é1'; 'abc']);
    case 8, x = sparse(pick(doubles(dims(1:2)), 1i * randn(dims(1:2)), rand(dims(1:2)) < 0.5));
    case 9, x = pick(1:4, 0:0.1:1, 5:-2:-3, 1:0, eye(3), 2i * eye(2, 3), eye(3)(:, [3 1 2]));
    case 10
      kept = doubles(dims);
      x = ifelse(is_own, pick(@sin, @(t) kept * t + 0.1, @() "a\n'b'"), kept);
    case {11, 12}, x = any_cell(dims, depth, is_own);
    case 13, x = struct('a', any_cell(dims, depth, is_own), repmat('b', 1, 63), any_cell(dims, depth, is_own));
    case 14, x = pick(struct(), repmat(struct(), dims), struct('z', any_cell([1 1], depth, is_own), 'a', 1));
  end
end

function c = any_cell(dims, depth, is_own)
  c = cellfun(@(~) any_value(depth - 1, is_own), cell(dims), 'UniformOutput', false);
end

function same = identical(a, b)
  form = @(x) {class(x), size(x), issparse(x)};
  same = isequal(form(a), form(b));
  if ~same, return; end
  if iscell(a)
    same = all(cellfun(@identical, a(:), b(:)));
  elseif isstruct(a)
    same = isequal(fieldnames(a), fieldnames(b)) && identical(struct2cell(a), struct2cell(b));
  elseif is_function_handle(a)
    same = identical(functions(a), functions(b));
  elseif isfloat(a)
    parts = @(x) full([real(x(:)); imag(x(:))]);
    marks = @(x) [x, isna(x), 1 ./ x < 0];
    same = isequaln(marks(parts(a)), marks(parts(b)));
  else
    same = isequal(a, b);
  end
end
