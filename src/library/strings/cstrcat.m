% S = cstrcat (A, B, ...)
%
% Join strings side by side, and keep their trailing spaces.
% >> cstrcat ("a ", "b")
% ans = a b
function s = cstrcat (varargin)
  if (! iscellstr (varargin))
    error ("cstrcat: arguments must be character strings");
  end
  s = ["", varargin{:}];
end
