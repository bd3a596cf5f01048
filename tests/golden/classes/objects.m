%% values-are-copied
a = Money (5); b = a; b.amount = 6; b.history(2, 2) = 9; b.notes.text = "x";
disp ([a.amount, b.amount, a.history(end), b.history(end)]), disp (b.notes.text)
s.m = a; c = {a}; s.m.amount += 1; c{1}.history(1) = 0;
disp ([s.m.amount, c{1}.history(1), a.amount, a.history(1)])
a.cents = 250; disp (a.amount), disp (a.("cents"))
disp ([isequal(a, a), isequal(Money (1), Money (1)), isequal(Money (1), Money (1 + 1e-9))])

%% display
a = Money (2.5)
disp (a)
a.notes = {1}; a.history = 1:4; a.unit = 'GBP'
x = Account ("Ann")
held = {shapes.Square()}

%% operators-and-methods
a = Money (4);
disp (double (a + a * 2)), disp (double (3 * a + 1)), disp (double (-a)), disp (double (a')), disp (a < Money (5))
a += 1; disp (a.amount), disp (abs (-a).changes), disp (a.abs ().abs.changes)
[w, r] = a.split (2), [w, r] = split (a, 3)
disp (cellfun (@double, {a, Money(7)})), disp (feval ("double", a)), f = @split; disp (f (a, 5))
disp (Money.one ().amount), disp (Money.DOUBLED(2)), disp (a.RATES), make = @Money.one; disp (make ().cents)
total = Money (0);
for k = 1:3000, total = total + k; n = double (total) + abs (total).changes; end
disp (n)

%% refusals
a = Money (4);
for code = {"a.serial", "a.serial = 1", "a.changes = 1", "a.RATES = 1", "a.nothing", "a.nothing = 1", "a.hidden ()", "a - a", "!a", "Money.amount", "Money.split (1)", "Money.nothing", "a{1}", "a(2)", "a.amount = 'x'"}
  try, eval ([code{1}, ";"]); catch e, disp (e.message); end
end
disp (a.amount)

%% handles-are-shared
a = Account ("Ann"); b = a; b.deposit (10); deposit (a, 5); disp (a.entries)
a.partner = Account ("Bo"); a.partner.entries(3) = 2; disp (b.partner.balance)
book = containers.Map (); book("ann") = a; other = book("ann"); other.owner = "Anna"; disp (a)
for k = 1:3000, a.deposit (2); end
disp (balance (b))

%% inheritance
s = Savings ("cy", 0.1); s.deposit (10); disp (s)
disp ([isa(s, "Savings"), isa(s, "Account"), isa(s, "handle"), isa(s, "Money"), isobject(s)]), disp (class (s))
try, s.fee, catch e, disp (e.message); end

%% destructors
1;
function hold_briefly (), held = Lease ("inner"); disp ("holding"); end
hold_briefly (); a = Lease ("outer"); b = a; clear a; disp ("one left"); b = 0; disp ("none left")

%% arrays
a = Money (1); a(2) = Money (2); a(4) = Money (4); a(2).amount = 20;
disp (size (a)), disp ([a.amount]), disp (a(end).amount), disp (class (a))
b(2) = Money (3); disp ([b.amount])

%% subscripts
r = Ring ([10 20 30]); disp ([r(5), r(end), length(r)]); r(4) = 1; disp (r.items)
both = [r, Ring(7)]; disp (both.items)

%% folders
q = shapes.Square (); q.side = 3; disp ([area(q), shapes.Square.SIDES]), disp (class (q))
m = Meter (); disp ([reading(m), m.reading()])

%% questions
a = Money (); properties (a), names = methods ("Ring")'
disp ([isprop(a, "unit"), isprop(a, "none"), ismethod(a, "plus"), ismethod(a, "minus"), exist("Money", "class")])
methods (Lease ("a"))
