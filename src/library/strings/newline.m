% C = newline ()
%
% The line feed character.
% >> double (newline)
% ans = 10
function c = newline ()
  c = "\n";
end
