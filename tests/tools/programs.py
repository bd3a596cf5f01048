"""Seeded generation of one-line Octave programs, by topic."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass

Shape = tuple[int, ...]

INTEGERS = ["int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64"]
NUMERIC = ["double"] * 6 + ["single", "single", "complex", "complex", "csingle", "logical", "logical"]
NUMERIC += ["char", "char", "integer", "integer", "integer", "range", "diagonal"]
EVERY = NUMERIC + ["cell", "cell", "cell", "struct", "struct"]
SHAPES: list[Shape] = [(1, 1)] * 4 + [(1, 3), (1, 3), (3, 1), (2, 2), (2, 3), (3, 3), (1, 2), (2, 1)]
SHAPES += [(0, 0), (0, 0), (1, 0), (0, 1), (0, 3), (2, 0), (2, 2, 2), (1, 1, 3), (2, 1, 2), (2, 0, 2)]
OPERATORS = ["+", "-", ".*", "./", ".\\", ".^", "*", "/", "\\", "^", "<", "<=", "==", "!=", ">", "&", "|"]
FORMATS = ["long", "long", "long", "short g", "long g", "short e", "long e", "bank", "rat", "compact"]
FORMATS += ["short eng", "long eng", "hex", "+"]
CONVERSIONS = "%d %d %i %u %5d %-5d| %05d %+d %x %o %c %s %s %6s %-6s| %.2s %f %.2f %8.3f %e %.1e %g %G %.10g %#g %%"


@dataclass(frozen=True)
class Program:
    topic: str
    code: str


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.topics: dict[str, Callable[[], str]] = {
            topic.__name__: topic
            for topic in (
                self.binary, self.unary, self.ranges, self.joining, self.indexing, self.assignment,
                self.deletion, self.nesting, self.lists, self.display, self.formats, self.printing,
                self.conversion, self.control,
            )
        }  # fmt: skip

    def program(self, topics: list[str]) -> Program:
        topic = self.pick(topics)
        return Program(topic, self.topics[topic]())

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def several(self, make: Callable[[], str], low: int, high: int) -> list[str]:
        return [make() for _ in range(self.random.randint(low, high))]

    # Values

    def small_number(self) -> str:
        if self.chance(0.06):
            return self.pick(["Inf", "-Inf", "NaN"])
        return self.pick(["0", "1", "1", "2", "2", "3", "4", "7", "-1", "-2", "-5", "0.5", "-1.5", "2.25", "100", "300"])

    def magnitudes(self) -> Callable[[], str]:
        """A source of numbers of about one size."""
        power = self.pick([0, 0, 0, 1, 1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 100, -1, -2, -3, -5, -8, -20, -100])
        whole, spread, signed = self.chance(0.35), self.pick([0, 0, 1, 3]), self.chance(0.5)

        def number() -> str:
            if self.chance(0.08):
                return self.pick(["0", "0", "0", "Inf", "-Inf", "NaN", "NA", "-0"])
            digits = self.pick([1.0, 9.99999]) if self.chance(0.1) else self.random.uniform(1, 10)
            x = digits * 10.0 ** (power - self.random.randint(0, spread))
            x = -x if signed and self.chance(0.4) else x
            return f"{round(x) if whole else x:.9g}"

        return number

    @staticmethod
    def arranged(items: list[str], shape: Shape, brackets: str = "[]") -> str:
        if len(shape) > 2 or not items and shape != (0, 0):
            return f"reshape({brackets[0]}{', '.join(items)}{brackets[1]}, {', '.join(map(str, shape))})"
        if len(items) == 1 and brackets == "[]":
            return f"({items[0]})" if items[0].startswith("-") else items[0]
        return brackets[0] + "; ".join(", ".join(items[row :: shape[0]]) for row in range(shape[0])) + brackets[1]

    def value(self, kinds: list[str], shape: Shape | None = None, number: Callable[[], str] | None = None) -> str:
        kind, shape, number = self.pick(kinds), shape or self.pick(SHAPES), number or self.small_number
        count = math.prod(shape)

        def filled(make: Callable[[], str], brackets: str = "[]") -> str:
            return self.arranged([make() for _ in range(count)], shape, brackets)

        match kind:
            case "single":
                return f"single({filled(number)})"
            case "integer":
                return f"{self.pick(INTEGERS)}({filled(number)})"
            case "complex" | "csingle":
                joined = filled(lambda: f"complex({number()}, {self.nonzero(number)})")
                return joined if kind == "complex" else f"single({joined})"
            case "logical":
                return filled(lambda: self.pick(["true", "false"])) if count else f"logical({filled(number)})"
            case "char" if shape[0] == 1 and len(shape) == 2 and count or shape == (0, 0):
                quote = self.pick("'\"")
                return quote + "".join(self.pick("abcXY01 ") for _ in range(count)) + quote
            case "char":
                return f"char({filled(lambda: str(self.random.randint(65, 90)))})"
            case "range" if shape[0] == 1 and len(shape) == 2:
                start, step = self.pick([0, 1, -2, 0.5, 98]), self.pick([1, 1, 2, -1, 0.25])
                return f"({start}:{step}:{start + step * (count - 1)})"
            case "diagonal" if len(shape) == 2 and count > 1:
                return self.pick([f"eye({shape[0]}, {shape[1]})", f"diag({self.value(['double'], (1, max(shape)), number)})"])
            case "cell":
                return filled(lambda: self.member(number), "{}")
            case "struct":
                fields = self.pick([["a"], ["a"], ["a", "b"], ["a", "b"], ["b", "a"]])
                pairs = (f"'{name}', {filled(lambda: self.member(number), '{}')}" for name in fields)
                return f"struct({', '.join(pairs)})"
            case _:
                return filled(number)

    @staticmethod
    def nonzero(number: Callable[[], str]) -> str:
        return next(x for x in iter(number, None) if x not in ("0", "-0"))

    def member(self, number: Callable[[], str]) -> str:
        if self.chance(0.03):
            return self.pick(["(@sin)", "(@(x) x + 1)"])
        if self.chance(0.12):
            return self.value(["cell", "struct"], self.pick([(1, 1), (1, 1), (1, 2), (0, 0)]), number)
        return self.value(NUMERIC, self.pick([(1, 1)] * 6 + [(1, 2), (0, 0), (2, 2), (0, 3)]), number)

    def subscript(self, length: int) -> str:
        def position() -> str:
            return str(self.random.randint(1, max(length, 1) + self.chance(0.12) * 2))

        if self.chance(0.04):
            return self.pick(["0", "-1", "1.5", "[1, 0]", "{1}", "NaN", "2i", "0:1", "'a'", "end/3"])
        mask = self.value(["logical"], self.pick([(1, length), (length, 1), (1, length + 1), (1, 1), (2, 2)]))
        return self.pick([
            position(), position(), position(), position(), ":", ":", ":", ":", "end", "end+1", "end-1", "[]",
            f"[{position()}, {position()}]", f"[{position()}; {position()}]", f"{position()}:{position()}",
            "1:end", "2:end", "end:-1:1", "1:2:end", f"[1, {position()}; {position()}, 1]", mask, mask,
            self.pick(["zeros(1, 0)", "zeros(0, 1)", "zeros(0, 3)", "':'", "ones(1, 1, 2)", "true", "false"]),
            f"{self.pick(['int8', 'uint64', 'single'])}({position()})",
        ])  # fmt: skip

    def subscripts(self, shape: Shape) -> str:
        count = self.pick([1, 1, 2, len(shape), len(shape), 3])
        padded = [*shape, 1]
        return ", ".join(map(self.subscript, [*padded[: count - 1], math.prod(padded[count - 1 :])]))

    def link(self) -> str:
        subscripts = self.pick(["1", "1", "1", "2", "2", "3", "end", "end+1", "1, 2", "2, 1", ":", "1:2"])
        return self.pick([".a", ".a", ".b", ".c", ".('a')", f"({subscripts})", f"({subscripts})", f"{{{subscripts}}}", f"{{{subscripts}}}"])

    def container(self) -> str:
        return self.value(["cell", "struct"], self.pick([(1, 1), (1, 1), (1, 2), (1, 3), (2, 2), (0, 0)]))

    # Topics

    def binary(self) -> str:
        shape, kinds = self.pick(SHAPES), EVERY if self.chance(0.1) else NUMERIC
        a, b = self.value(kinds, shape), self.value(kinds, self.pick([shape, shape, (1, 1), None]))
        operator = self.pick(OPERATORS + ["&&", "||"])
        if operator in ("/", "\\", "^") and shape != (1, 1):
            # Which answer an ill-posed system gets depends on rounding inside LAPACK.
            square = self.pick(["[2, 1; 1, 3]", "single([4, 1; 0, 2])", "[2, 1i; 1, 3]", "eye(2)", "int8([1, 2; 3, 4])", "2", "[]"])
            a, b = self.value(kinds, shape, lambda: self.pick("12357")), square
            a, b = (a, b) if operator == "/" else (b, self.pick(["0", "1", "2", "3", "-1", "[1, 2]"]) if operator == "^" else a)
        elif operator in ("/", "\\", "^"):
            b = self.value(kinds, shape)
        if operator in ("+", "-", "*", "/", ".*", ".^", "|") and self.chance(0.15):
            return f"a = {a}; a {operator}= {b}; show(a)"
        return f"a = {a}; b = {b}; show(a {operator} b)"

    def unary(self) -> str:
        use = self.pick(["show(-a)", "show(+a)", "show(!a)", "show(a')", "show(a.')", "a++; show(a)", "--a; show(a)"])
        return f"a = {self.value(EVERY)}; {use}"

    def ranges(self) -> str:
        def bound() -> str:
            if self.chance(0.2):
                return self.value(NUMERIC, self.pick([(1, 1)] * 5 + [(0, 0), (1, 2)]), lambda: self.pick("01257"))
            return self.pick(["0", "1", "2", "5", "10", "-1", "-3", "0.1", "0.3", "0.25", "2.5", "-0.5", "-0"])

        use = self.pick(["r", "r", "r", "-r", "r + 1", "r * 2", "r'", "r(2:end)", "[r]", "{r}"])
        return f"r = {':'.join(self.several(bound, 2, 3))}; show({use})"

    def joining(self) -> str:
        shape, kinds = self.pick(SHAPES), self.pick([EVERY, NUMERIC, [self.pick(EVERY)], [self.pick(EVERY), "double"]])
        parts = [self.value(kinds, shape if self.chance(0.65) else None) for _ in range(4)]
        form = self.pick([
            "[a, b]", "[a, b]", "[a; b]", "[a; b]", "[a, b, c]", "[a; b; c]", "[a, b; c, d]", "[a]", "{a, b}", "{a; b}",
            "{a, b; c}", "horzcat(a, b)", "vertcat(a, b)", f"cat({self.pick('1234')}, a, b)",
        ])  # fmt: skip
        used = [name for name in "abcd" if name in form[form.find("(") + 1 :]]
        return "".join(f"{name} = {part}; " for name, part in zip(used, parts)) + f"a = {form}; show(a)"

    def indexing(self) -> str:
        shape = self.pick(SHAPES)
        return f"a = {self.value(EVERY, shape)}; show(a({self.subscripts(shape)}))"

    def assignment(self) -> str:
        shape, kind = self.pick(SHAPES), self.pick(EVERY)
        start = f"a = {self.value([kind], shape)}; " if self.chance(0.9) else ""
        source = self.value([kind] if self.chance(0.5) else EVERY, self.pick([(1, 1), (1, 1), (1, 2), (2, 1), shape, None]))
        operator = "+=" if self.chance(0.05) else "="
        return f"{start}b = {source}; a({self.subscripts(shape)}) {operator} b; show(a)"

    def deletion(self) -> str:
        shape, nothing = self.pick(SHAPES), self.pick(["[]"] * 8 + ["''", '""'])
        return f"a = {self.value(EVERY, shape)}; a({self.subscripts(shape)}) = {nothing}; show(a)"

    def nesting(self) -> str:
        start = self.pick(["", "a = []; ", f"a = {self.value(NUMERIC)}; "] + [f"a = {self.container()}; "] * 5)
        path = "".join(self.several(self.link, 1, 3))
        if start and self.chance(0.3):
            return f"{start}show({{a{path}}})"
        change = self.pick(["= 5", "= 5", "= 'xy'", "= []", "= {7}", "= struct('a', 8)", "+= 1"])
        return f"{start}a{path} {change}; show(a)"

    def lists(self) -> str:
        shape, range_ = self.pick([(1, 1), (1, 2), (1, 3), (2, 2), (0, 0)]), self.pick([":", ":", "1:2", "[]", "1", "2:3"])
        kind = self.pick(["cell", "struct"])
        items = f"a{{{range_}}}" if kind == "cell" else self.pick(["a.a", f"a({range_}).a"])
        use = self.pick([
            "show({L})", "show({0, L; 1, L})", "show(numel({L, L}))", "x = L; show(x)", "[x, y] = L; show({x, y})",
            "[~, y] = deal(L); show(y)", "[L] = deal(0); show(a)", "[L] = deal(1, 'b'); show(a)", "L", "show(L + 1)",
            "show(-L)", "c = {4, 5, 6}; [L] = c{:}; show(a)", "[x, L] = size(ones(2, 3, 4)); show({x, a})", "L = 1; show(a)",
            "if L, disp(1), end", "x.f = L; show(x)", "[L] = deal(1, 2)", "f = @(varargin) nargin; show(f(L))",
        ])  # fmt: skip
        return f"a = {self.value([kind], shape)}; {use.replace('L', items)}"

    def display(self) -> str:
        shape = self.pick(SHAPES + [(1, 1), (2, 2), (1, 4), (1, 14), (2, 9)])
        kinds = EVERY if math.prod(shape) < 5 else NUMERIC
        return f"x = {self.value(kinds, shape, self.magnitudes())}" + self.pick(["", "", "", "; disp(x)", "; display(x)"])

    def formats(self) -> str:
        return f"format {self.pick(FORMATS)}; {self.display()}"

    def printing(self) -> str:
        template = " ".join(self.several(lambda: self.pick(CONVERSIONS.split()), 1, 3)) + self.pick(["", "\\n", ";"])
        number = self.pick([self.small_number, self.magnitudes()])
        shapes: list[Shape] = [(1, 1)] * 5 + [(1, 2), (1, 3), (2, 2), (0, 0)]
        arguments = self.several(lambda: self.value(NUMERIC + ["char"] * 4, self.pick(shapes), number), 0, 3)
        quoted = f"'{template}'"
        return f"show(sprintf({', '.join([quoted, *arguments])}))"

    def conversion(self) -> str:
        call = self.pick([
            "num2str(x)", "num2str(x)", "num2str(x)", "num2str(x, 4)", "num2str(x, 10)", "num2str(x, '%8.2f')", "int2str(x)",
            "mat2str(x)", "mat2str(x)", "mat2str(x, 4)", "mat2str(x, 'class')", "disp(x)",
        ])  # fmt: skip
        return f"x = {self.value(NUMERIC, None, self.magnitudes())}; show({call})"

    def control(self) -> str:
        use = self.pick([
            "if a, disp(1), else, disp(0), end", "for k = a, show(k), end, show(k)", "while a, disp(1), break, end",
            f"switch a, case {self.value(EVERY)}, disp(1), otherwise, disp(0), end",
            "switch a, case {1, 'a', []}, disp(1), case a, disp(2), otherwise, disp(0), end",
            f"show({self.pick(['double', 'single', 'logical', 'int8', 'uint64'])}(a))",
        ])  # fmt: skip
        return f"a = {self.value(EVERY)}; {use}"
