function handle_text_parses_back()
  % What func2str gives is a function with the same value. Like Octave, it may add parentheses.
  source = ['@(x, s, varargin) ', expression(4)];
  first = str2func(source);
  second = str2func(func2str(first));
  bare = @(f) regexprep(func2str(f), '[() ]', '');
  if ~strcmp(bare(first), bare(second)) || ~isequaln(outcome(first), outcome(second))
    error('%s\nwas printed as\n%s', source, func2str(first));
  end
end

function result = outcome(f)
  warning('off');
  try
    result = f([1.5 2; 3 -4], struct('a', 2, 'b', {{3}}), 5);
  catch failure
    result = failure.identifier;
  end
end

% Each $ in a form stands for a smaller expression.
function text = expression(depth)
  if depth == 0 || rand() < 0.15
    text = pick('x', 'x', '2', '0.1', '1e-3', '3i', '0x1F', '12345.678901234567', 'pi', '''it''''s''', ...
                '"a\n\"\\"', 's.a', 's.b{1}', 's.(''a'')', 'x(end)', 'x(:, end - 1)', '[]', 'varargin{:}');
    return
  end
  operator = pick('+', '-', '*', '/', '\', '.*', './', '<', '==', '!=', '~=', '&', '|', '&&', '||');
  form = pick(['$ ', operator, ' $'], ['($)', operator, '($)'], '- $', '+ $', '!$', '~ $', '($)''', '($).''', ...
              '($) ^ -2', '2 .^ ($)''', '($)', '[$, $]', '[($) -($)]', '[$; $]', '{$, $}{2}', ...
              'abs($)', 'max($, $)(1)', '(1:2:numel($))', 'feval(@(y) y + $, $)', 'feval(@abs, $)');
  pieces = strsplit(form, '$');
  text = pieces{1};
  for piece = pieces(2:end)
    text = [text, expression(depth - 1), piece{1}];
  end
end
