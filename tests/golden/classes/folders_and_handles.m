%% folder-class
p = part ("nut", 2)
disp (class (p + p)), disp (weigh (plated (p + p, 1))), disp ([isobject(p), isstruct(p)])
disp (fieldnames (p)'), disp (isequal (p, part ("nut", 2)))
try, p.mass, catch e, disp (e.message); end
try, p * 2, catch e, disp (e.message); end
try, class (struct ("a", 1), "part"), catch e, disp (e.message); end

%% folder-class-arrays
p = [part("a", 1), part("b", 2)]; p(3) = part ("c", 4);
disp (size (p)), disp (numel (p)), disp (weigh (p)), disp (weigh (p(end)))
disp (cellfun (@weigh, {p(1), p(2)}))

%% folder-class-parents
b = plated (bolt (8, 3), 2);
disp (class (b)), disp ([isa(b, "part"), weigh(b)]), disp (label (b))

%% folder-class-overloads
r = rivet ()
disp (r(2)), disp (fasten (part (), r)), disp (fasten (part (), bolt (1, 1)))

%% methods-of-builtin-classes
disp (halved (9))
try, halved ("text"), catch e, disp (strtok (e.message)); end

%% handles-to-methods
g = Gauge (); raise_g = @g.raise; raise_g (2); disp (raise_g (3))
read = g.gauge_reader (); disp (read (10))

%% colon-method
low = Gauge (); high = Gauge (); high.level = 3; disp (low:high)

%% a-method-calls-the-function-that-it-overloads
disp (num2str (bolt (8, 1)))
