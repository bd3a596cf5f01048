%% abstract-methods-and-constants
c = Cube (); c.side = 2; disp ([c.doubled(), Solid.CUBED])
try, Solid (); catch e, disp (e.message); end
try, c.label = "x"; catch e, disp (e.message); end

%% handles-compare-by-identity
a = Cube (); b = a; disp ([a == b, a == Cube(), a != Cube()])

%% brackets-join-objects
a = Cube (); row = []; row = [row, a]; row = [row, Cube()]; a.side = 5;
disp ([row.side]), disp (size ([row; row])), row(1) = []; disp (size (row))
none = Cube.empty (0, 1); disp (isempty (none)); none(end + 1) = a; disp (none.side)
try, [a, 1]; catch e, disp (e.message); end

%% faulty-definitions
try, Looped (); catch e, disp (e.message); end
try, eval ("classdef Typed\nend"); catch e, disp (e.message); end

%% long-chains-are-freed
head = [];
for k = 1:20000, link = Cube (); link.side = head; head = link; end
clear head link; disp ("freed")
