% C = calendar (YEAR, MONTH)
% C = calendar (DATE)
%
% The days of a month, by default this one, in six weeks that start on Sunday. With no result, show
% them under a heading.
% >> calendar (2024, 2)(5, 5)
% ans = 29
function c = calendar (date = now (), month = [])
  year = date;
  if (isempty (month))
    [year, month] = datevec (date);
  end
  first = datenum (year, month, 1);
  days = zeros (7, 6);
  days(weekday (first) - 1 + (1:eomday (year, month))) = 1:eomday (year, month);
  if (nargout > 0)
    c = days';
  else
    printf ("%28s\n", datestr (first, "mmm yyyy"));
    printf ("%6s", "S", "M", "Tu", "W", "Th", "F", "S");
    printf (["\n", repmat("%6d", 1, 7)], days);
    printf ("\n");
  end
end
