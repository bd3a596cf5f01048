% K = strchr (S, CHARS)
% [I, J] = strchr (S, CHARS, N, DIRECTION)
%
% Where any of CHARS occurs in S. The other arguments and the results are those of find.
% >> disp (strchr ("a,b;c", ",;"))
%    2   4
function varargout = strchr (s, chars, varargin)
  if (nargin < 2)
    print_usage ();
  elseif (! (ischar (s) && ischar (chars)))
    error ("strchr: STR and CHARS must be strings");
  end
  [varargout{1:max (nargout, 1)}] = find (ismember (s, chars), varargin{:});
end
