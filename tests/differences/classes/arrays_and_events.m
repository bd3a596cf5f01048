%% arrays-are-counted-and-rearranged
row = arrayfun (@Spot, 1:4); disp ([numel(row), cellfun("numel", {row})])
disp (arrayfun (@(spot) spot.x, reshape (row, 2, 2)'))
disp ([fliplr(row).x]), disp (size (repmat (row, 2, 1))), disp (size (cat (3, row, row)))
disp (num2cell (row){3}.x), disp (size (vertcat (row, row, row)))

%% loops-and-lists-over-arrays
row = [Spot(1), Spot(2), Spot(3)];
[row.x] = deal (4, 5, 6); [row([1, 3]).x] = deal (0, 9);
for spot = row, disp (spot.x); end

%% handles-are-found-in-arrays
a = Tank (); row = [Tank(), a, Tank()];
disp (row == a), disp (numel (row(row != a))), [found, place] = ismember (a, row); disp ([found, place])
disp (isempty (a == []))

%% deleted-handles-are-invalid
a = Tank (); row = [a, Tank()]; delete (a); disp (isvalid (row)), disp (a.isvalid)

%% copies-are-separate
a = Tank (); a.level = 3; b = copy (a); c = a.copy (); b.level = 4;
disp ([a.level, b.level, c.level, a == c])

%% listeners-hear-events
a = Tank ();
first = addlistener (a, "Full", @(source, data) printf ("%s %d\n", data.EventName, source.level));
second = a.addlistener ("Full", @(~, ~) disp ("second"));
a.fill (); second.Enabled = false; a.fill (); delete (first); a.fill ();
try, notify (a, "Empty"); catch e, disp (e.message); end

%% constant-of-its-own-class
disp ([Spot.UNIT.x, Spot(5).UNIT.UNIT.x])

%% enumerations
suit = Suit.Diamonds
disp ([suit.is_red, suit == Suit.Diamonds, suit == Suit.Hearts, suit == "Diamonds", isequal(suit, Suit.Hearts)])
switch (suit), case Suit.Spades, disp ("black"); case {Suit.Hearts, Suit.Diamonds}, disp ("red"); end
printf ("%s %s\n", char (Suit.Spades), suit); disp ([Suit.Spades, suit] == suit)
try, Suit (true); catch e, disp (e.message); end
try, suit.is_red = false; catch e, disp (e.message); end

%% numbered-enumerations
disp ([double(Gear.High), Gear.High > Gear.Low, Gear.Low == 1]), disp (class (Gear.High + 1))
disp (double ([Gear.High, Gear.Low]))
