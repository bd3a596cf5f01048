"""Recognises the differences that docs/differences.md describes."""

import re
from collections.abc import Callable
from dataclasses import dataclass

CRASH = "crash"


@dataclass(frozen=True)
class Outcome:
    topic: str
    code: str
    octave: str
    ours: str


Rule = Callable[[Outcome], bool]


def message(output: str) -> str | None:
    found = re.search(r"^error \[.*?\] (.*)", output, flags=re.M)
    return found[1] if found else None


def says(output: str, pattern: str | None) -> bool:
    """Whether the whole error message fits the pattern, or there is neither."""
    text = message(output)
    return text is pattern if text is None or pattern is None else re.fullmatch(pattern, text) is not None


def rule(octave: str | None, ours: str | None, code: str = "") -> Rule:
    """Octave's message and ours, with None for no error, in a program that contains `code`."""
    return lambda it: says(it.octave, octave) and says(it.ours, ours) and re.search(code, it.code) is not None


def garbled_subscript(it: Outcome) -> bool:
    """Octave writes `a0:` for `a(0):` in a deletion, and `a(0,_)` for a diagonal matrix."""
    def bare(output: str) -> str:
        return re.sub(r"(?<=\] a)\((?:_,)*(.*?)(?:,_)*\):", r"\1:", output)

    return "invalid-index" in it.ours and bare(it.octave) == bare(it.ours) and re.search(DELETION, it.code) is not None


def text_conversion_of_number(it: Outcome) -> bool:
    """A `%s` or `%c`, and an argument that is no code of a byte."""
    call = re.fullmatch(r"show\(sprintf\('(.*?)', (.*)", it.code)
    if not call or message(it.octave) or message(it.ours) or not re.search(r"%[-\d.]*[sc]", call[1]):
        return False
    numbers = re.findall(r"(?<![\w'\"])-?(?:\d[\d.]*(?:e[-+]\d+)?|Inf|NaN|NA)", call[2])
    return any(not number.isdigit() or int(number) > 127 for number in numbers)


def null_type_names(it: Outcome) -> bool:
    return says(it.ours, NOT_INDEXABLE) and it.octave.replace("] null_", "] ") == it.ours


def same_numbers_in_other_rows(it: Outcome) -> bool:
    """The text of an array with pages has the same numbers, wherever its lines break. Octave may lose the last `i`."""
    def numbers(output: str) -> str:
        return "".join(output.partition("x =")[2].split()).removesuffix("i")

    return rule(None, None, ND_ARRAY + ".*(num|int)2str")(it) and numbers(it.octave) == numbers(it.ours)


def only_nan_signs_differ(it: Outcome) -> bool:
    return it.topic == "binary" and re.sub(r"-( +NaNi)", r"+\1", it.octave) == re.sub(r"-( +NaNi)", r"+\1", it.ours)


DIAGONAL = "Diagonal Matrix\n\n"
DELETION = r"\) = (\[\]|''|\"\");"
SUBSCRIPT = r"a\(.*\): subscripts must be .*"
OUT_OF_BOUNDS = r"a\(.*\): out of bound .*"
NO_CONVERSION = r"operator =: no conversion for assignment of .*"
NO_CONCATENATION = r"concatenation operator not implemented for .*"
NOT_ONE_PLACE = r"invalid dot name structure assignment because .*"
NOT_INDEXABLE = r".* cannot be indexed with [{.]"
LAST_INDEX = r"in indexed assignment of .*, last [lr]hs index must be \(\)|\(\) must be followed by .*"
NO_SUCH_PART = rf"{SUBSCRIPT}|{OUT_OF_BOUNDS}|{NOT_ONE_PLACE}|{NOT_INDEXABLE}|{LAST_INDEX}|structure has no member .*"
NO_SUCH_PART += r"|indexing undefined value|a cs-list cannot be further indexed"
INTERNAL = r"octave_base_value::.*: wrong type argument .*"
LIST = r"a comma-separated list of \d+ values stands where one value is needed"
USAGE = r"Invalid call to \w+\.  Correct usage is:"
NO_ELEMENTS = r"=: nonconformant arguments \(op1 is (?=[\dx]*0)\dx\dx\d, .*"
ND_ARRAY = r"x = (\w+\()?reshape\(\[.+\], \d, \d, \d\)"

RULES: dict[str, list[Rule]] = {
    "Octave crashes or hangs": [lambda it: it.octave == CRASH],
    "accepted: [] becomes an array of cells or structs": [
        rule(r"operator =: no conversion for assignment of '(cell|(scalar )?struct)' to indexed '(.* )?(matrix|scalar)'",
             ours, r"^a = (\w+\()?(\[\]|''|\"\")\)?;") for ours in (None, r"=: nonconformant arguments .*")
    ],
    "accepted: a whole dimension in place of : in a deletion": [
        rule("a null assignment can only have one non-colon index", None, DELETION)
    ],
    "accepted: logical bounds, mixed classes and integer arrays in a range": [
        rule(r"incompatible types found in range expression", None, r"^r = [^;]*(true|false|logical|complex|'|\")"),
        rule(r"invalid types found in range expression", None, r"^r = [^;]*(true|false|logical)"),
        *(rule(INTERNAL, ours, r"^r = .*int\d+\(\[\d, \d\]") for ours in (None, "colon operator .* invalid .*")),
        rule(INTERNAL, "colon operator .* invalid .*", r"^r = .*int\d+\(.*:\[\d, \d\]"),
    ],
    "accepted: a complex double stored in a complex single scalar": [
        rule("operator =: no conversion for assignment of 'complex scalar' to indexed 'float complex scalar'", None)
    ],
    "accepted: += and its kin broadcast": [rule(r"(\+|-|\.[*/^])=: nonconformant arguments .*", None)],
    "accepted: cat of a struct and cells": [
        rule(r"octave_base_value::cell_value.* '(scalar )?struct'", None, r"cat\(")
    ],
    "either: an assignment to no elements through three subscripts": [
        rule(None, NO_ELEMENTS), rule(NO_ELEMENTS, None, r"b = \[\];")
    ],
    "message: the type of [] and of an empty string": [null_type_names],
    "message: the size of an array with pages beside a diagonal matrix": [
        rule(r"operator [-+]: nonconformant .*", r"operator [-+]: nonconformant .*\dx\dx\d.*", r"= (diag|eye)\(")
    ],
    "message: two faults in one concatenation": [
        rule(INTERNAL, "cat: dimension mismatch", "complex"),
        rule("invalid structure concatenation", "cat: field names mismatch .*"),
    ],
    "accepted: & and | between integer classes": [rule(r"binary operator '[&|]' .* 'u?int.* by 'u?int.*", None)],
    "accepted: any empty array becomes a struct": [rule(NOT_ONE_PLACE, None, r"(reshape\((\[\]|\{\}), |^a = \([-\d.]+:).*\.[abc(]")],
    "accepted: text in a logical array, and integers in one character": [
        *(rule(r"octave_base_value::bool_array_value.* '(sq_)?string'", ours)
          for ours in (None, SUBSCRIPT, "=: nonconformant arguments .*")),
        rule(r"operator =: no conversion for assignment of '.* matrix' to indexed 'scalar'", None, r"^a = ['\"].['\"]"),
    ],
    "accepted: a case that == cannot compare, of another size or empty": [
        rule(r"binary operator '==' not implemented for .*", None, r"(reshape\(|\{\}|\[\]).*switch|switch.*reshape\(")
    ],
    "accepted: mat2str of text": [
        rule(USAGE, ours, r"x = (char|'|\").*mat2str") for ours in (None, "mat2str: X must be two dimensional")
    ],
    "accepted: complex numbers in printf": [rule(INTERNAL, None, r"sprintf.*complex")],
    "accepted: c(k){1} creates a cell array": [rule("invalid assignment expression", None, r"\)\{")],
    "accepted: an empty array beside cells or structs is left out": [
        rule(octave, None, r"(?=.*(reshape\(\[\], |= (\w+\()?\[\]))(?=.*(\{|struct)).*; a = (\[|\w*cat)")
        for octave in (None, NO_CONCATENATION, "invalid concatenation of structure with matrix",
                       r"(horizontal|vertical) dimensions mismatch .*", "cat: dimension mismatch", "Invalid resizing .*")
    ],
    "refused: a list where one value is needed": [
        rule(r"(binary|unary) operator .* not implemented for 'cs-list' .*", LIST), rule(None, LIST, r"; if a"),
    ],
    "refused: complex numbers joined with text or integers": [
        rule(octave, NO_CONCATENATION, "complex") for octave in (None, INTERNAL)
    ],
    "message: a bad subscript in a deletion": [garbled_subscript],
    "refused: an assignment through two pairs of parentheses": [
        lambda it: says(it.ours, r"\(\) must be followed by .*") and re.search(r"\)\([^ ]*.* \+?= ", it.code) is not None
    ],
    "message: two faults in one assignment": [
        rule(rf"{NO_CONVERSION}|invalid structure assignment", rf"{SUBSCRIPT}|=: nonconformant arguments .*"),
        rule(r"invalid use of 'end'.*|invalid dimension inquiry .*", "in computed assignment .*"),
    ],
    "message: a struct joined with numbers": [
        rule(rf"invalid concatenation of structure with matrix|{NO_CONCATENATION}", NO_CONCATENATION, "struct")
    ],
    "message: a nested target that does not exist": [
        rule(r"error evaluating partial expression for END|invalid dimension inquiry of a non-existent value"
             r"|invalid assignment expression|invalid index for structure array assignment|octave_map::setfield: internal error"
             r"|invalid assignment to cs-list outside multiple assignment|a cs-list cannot be further indexed"
             rf"|{NOT_ONE_PLACE}", NO_SUCH_PART, r"a[.({][^ ]*.* \+?= "),
        rule("structure has no member .*", OUT_OF_BOUNDS, r"a\(.*\)\..*end.* = "),
        rule("invalid index for structure array assignment", "invalid assignment expression", r"\)\{"),
    ],
    "message: usage lines are our own": [lambda it: says(it.octave, USAGE) and message(it.octave) == message(it.ours)],
    "output: %s of a number that is no character": [text_conversion_of_number],
    "output: printf of a complex number whose imaginary part is not finite": [
        rule(None, None, r"sprintf.*complex\([^,]*, (NaN|NA|-?Inf)\)")
    ],
    "accepted: a diagonal matrix broadcasts": [
        rule(r"operator [-+]: nonconformant arguments .*", None, r"= (diag|eye)\(")
    ],
    "output: joined empty struct arrays keep their fields": [
        lambda it: it.topic == "joining" and it.octave.endswith("struct array containing the fields:\n\n\n")
        and it.ours.startswith(it.octave[:-1])
    ],
    "output: the Diagonal Matrix heading after a loop or a deletion": [
        lambda it: re.search(rf"for k|{DELETION}", it.code) is not None
        and it.octave.replace(DIAGONAL, "") == it.ours.replace(DIAGONAL, "")
    ],
    "output: products with Inf or NaN in complex or diagonal matrices": [
        rule(None, None, r"(?=.*(Inf|NaN))(?=.*(complex|diag|eye))a = .*; .*(show\(a \* b\)|a \*= )")
    ],
    "output: num2str of an array with pages": [same_numbers_in_other_rows],
    "output: num2str keeps the fraction beside a part that is not finite": [
        rule(None, None, r"^x = complex\((N[aAN]+|-?Inf), -?\d+\.\d+\); show\(num2str\(x\)\)"),
        rule(None, None, r"^x = complex\(-?\d+\.\d+, (N[aAN]+|-?Inf)\); show\(num2str\(x\)\)"),
    ],
    "output: the sign of a NaN": [only_nan_signs_differ],
    "output: singles in format rat and eng, and complex numbers in format +": [
        rule(None, None, r"^format (rat|\w+ eng); .*single|^format \+; .*complex")
    ],
}  # fmt: skip


def explain(outcome: Outcome) -> str | None:
    """The documented difference that accounts for a mismatch. A crash of ours never has one."""
    if outcome.ours == CRASH:
        return None
    return next((reason for reason, rules in RULES.items() if any(fits(outcome) for fits in rules)), None)
