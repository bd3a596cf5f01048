function choice = pick(varargin)
  % One of the arguments, at random.
  choice = varargin{randi(nargin)};
end
