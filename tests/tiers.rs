//! Generated loop programs, on which every tier must do exactly what the tree-walker does.
//! `TIER_PROGRAMS=20000 TIER_SEED=1` runs more than the quick sample.

use libtest_mimic::{Failed, Trial};
use mini_octave::interp::{Interpreter, Recorder, Stream, Tier};
use mini_octave::library::LIBRARY;

use crate::support::{Random, expect_text, on_interpreter_thread, setting};

/// Functions, variables of every form, and `dump`, which shows a value bit for bit.
const PRELUDE: &str = "
function r = twice(x), r = 2 * x; end
function r = clip(x, top), r = x; if nargin < 2, top = 3; end, if x > top, r = top; return; end, end
function [s, p] = both(x, y), s = x + y; if x ~= 2, p = x * y; end, end
function s = total(v), s = 0; for k = 1:numel(v), s = s + v(k); end, end
function v = bump(v, k), v(k) = v(k) + 1; end
function r = down(n), if n <= 0 || n > 6 || n ~= n, r = 1; else, r = n * down(n - 1) + down(n - 2); end, end
function r = walk(v, k), r = v(1); if k < numel(v), v(1) = v(1) + v(k + 1); r = r + walk(v, k + 1); end, end
function r = noisy(x), global g; g = g + 1; printf('%g;', g); r = x; end
function r = field(s), r = s.x + s.v(2); end
function r = checked(x), if x > 4, error('app:big', 'too big'); end, r = x + rand(); end
function poke(), assignin('caller', 'b', 0.25); end
function dump(x)
  printf('%s %s ', class(x), mat2str(size(x)));
  if iscell(x), cellfun(@dump, x); elseif isstruct(x), dump(struct2cell(x));
  else, printf('%.17g ', real(double(x)), imag(double(x))); end
  printf('\\n');
end
";
const SETUP: &str = "
global g; g = 0; rand('state', 1); randn('state', 1);
a = 1; b = 0.5; c = -2; n = 3; t = true; q = int8(100); ch = 'b'; i = 1; j = 2; k = 3;
v = [3 1 4 1.5]; w = [2; -7; 1; 8]; u = v; r = 1:4; long = (1:20) / 4; grown = [];
A = magic(4); B = A / 8; T = reshape(1:32, 4, 4, 2); mask = v > 2; text = 'abca'; bytes = uint8([1 2 250 4]);
s.x = 2; s.v = [1 2 3 4]; s.in.y = 0.5; cells = {1, 2.5, [1 2 3], 4}; people = struct('age', {1, 2, 3, 4});
sg = single(0.1); sgs = single([1 0.3 -2 1e10]); big = int64(5); ub = uint64(4611686018427387000);
table = [1 2 3 4; 5 6 7 8]; z = 1 - 2i; zs = [1i 2 3 4]; D = 2 * eye(4); f = @(x) x * b + v(2); h = @sqrt;
";
const REPORT: &str = "
dump({a, b, c, n, t, q, ch, i, j, k, v, w, u, r, long, grown, A, B, T, mask, text, bytes, s, cells, people, table, z, zs, sg, sgs, big, ub, mod(big, 1000), mod(ub, 1000), g, rand()});
if exist('late', 'var'), dump(late); end, if exist('ans', 'var'), dump(ans); end
";

/// Each rule's choices, where `$name` stands for another rule. The first `plain` end recursion.
#[rustfmt::skip]
const GRAMMAR: &[(&str, usize, &[&str])] = &[
    ("var", 9, &["a", "b", "c", "a", "b", "c", "n", "s.x", "s.in.y"]),
    ("const", 16, &["0", "1", "2", "3", "(-1)", "0.5", "(-0)", "7", "1", "2", "0.1", "2147483647", "1e15", "NaN", "Inf", "pi"]),
    ("at", 12, &["i", "j", "k", "1", "2", "i", "j", "end", "min(n, 9)", "mod(i, 4) + 1", "3", "4", "j + 1", "i - 1", "min($x, 9)", "randi(4)"]),
    ("op", 8, &["+", "-", "*", "+", "-", "*", "/", "^"]),
    ("dot", 8, &["+", "-", ".*", "./", "+", "-", ".*", ".^"]),
    ("cmp", 6, &["<", "<=", ">", ">=", "==", "~="]),
    ("fn", 16, &["abs", "floor", "ceil", "round", "fix", "sqrt", "sin", "exp", "log", "sign", "twice", "clip", "down", "double", "f", "h"]),
    ("pair", 7, &["mod", "rem", "min", "max", "atan2", "both", "hypot"]),
    ("fold", 13, &["sum", "prod", "mean", "min", "max", "any", "all", "norm", "numel", "length", "total", "isempty", "median"]),
    ("x", 8, &[
        "$var", "$var", "$var", "$const", "$const", "i", "j", "k",
        "($x $op $x)", "($x $op $x)", "($x $op $x)", "($x $op $x)", "(- $x)", "$fn($x)", "$fn($x)", "$pair($x, $x)",
        "v($at)", "w($at)", "r($at)", "A($at, $at)", "B($at)", "T($at, $at, 2)", "s.v($at)", "long($at)",
        "$fold($row)", "$fold($col)", "($row * $col)", "($test)", "t", "$odd",
    ]),
    ("odd", 6, &[
        "q", "ch", "late", "g", "rand()", "field(s)", "mask($at)", "text($at)", "bytes($at)", "cells{$at}", "cells{3}($at)",
        "people($at).age", "noisy($x)", "checked($x)", "walk(v, 1)", "size($matrix, 2)", "int32($x)", "randn", "numel(cells)",
        "numel(grown)", "min([$x, $x, $x])", "dot($row, $row)", "numel(cells{$at})", "isnan($x)", "logical($x)",
        "abs($z)", "real($z)", "imag($z)", "angle($z)", "bitand($x, 6)", "bitxor(bytes($at), $x)", "bitshift($x, -1)",
        "bitshift(bytes($at), 3)", "long(char(j))", "rand",
        "table($at, $at)", "table($at)", "$single", "$wide", "double($wide)",
        "$pair(q, $x)", "$pair($x, bytes($at))", "$fn(q)", "idivide(q, $x)",
    ]),
    ("single", 3, &["sg", "sgs($at)", "single($const)", "single($x)", "($single $op $x)", "($x $op $single)", "$fn($single)", "$pair($single, $x)", "(- $single)"]),
    ("wide", 4, &[
        "big", "big", "ub", "int64(i)", "int64($x)", "uint64($x)", "($wide $op $x)", "($x $op $wide)", "($wide $op $wide)", "($wide * 2147483647)", "($wide * 2147483647)",
        "(- $wide)", "$fn($wide)", "$pair($wide, $x)", "mod($wide, 1000000007)", "idivide($wide, $x)", "bitxor(ub, $x)", "bitshift(ub, -33)", "bitshift(uint64($x), 40)",
    ]),
    ("z", 4, &["z", "z", "2i", "$x", "($z $op $z)", "($z $op $z)", "($z ^ 2)", "(- $z)", "$z'", "conj($z)", "exp($z)", "twice($z)", "zs($at)"]),
    ("test", 3, &["$x $cmp $x", "$x $cmp $x", "t", "$test && $test", "$test || $test", "~($test)", "($test) & ($test)", "($test) | ($test)", "$x"]),
    ("row", 5, &[
        "v", "u", "r", "s.v", "w'", "A($at, :)", "[$x, $x, $x, $x]", "($row $dot $row)", "($row $dot $x)", "($x * $row)", "(- $row)",
        "$fn($row)", "($row * $matrix)", "sum($matrix)", "long(j:j + 3)", "v(end:-1:1)", "v([2 1 4 3])", "bump($row, j)",
        "zeros(1, 4)", "($row $cmp $x)", "v($at:$at)", "(j:k)", "max($row, $x)", "[$x, v(1:3)]", "rand(1, 4)", "sort($row)", "mask",
        "table(end, :)", "sum(table)",
    ]),
    ("col", 2, &["w", "A(:, j)", "$row'", "($matrix * $col)", "($col $dot $col)", "sum($matrix, 2)", "v(:)", "($matrix \\ $col)", "[$x; $x; $x; $x]"]),
    ("matrix", 3, &["A", "B", "T(:, :, 2)", "$matrix'", "($matrix $dot $row)", "($col * $row)", "($matrix * $matrix)", "A([2 1 3 4], :)", "ones(min(n, 5))",
        "($matrix + D)", "(eye(4) - $matrix)", "($matrix / $matrix)"]),
    ("simple", 4, &[
        "$var = $x;", "$var = $x;", "$var += $x;", "v($at) = $x;", "$var = $x;", "$var = $x;", "w($at) = $x;", "A($at, $at) = $x;",
        "B($at) *= $x;", "s.v($at) = $x;", "T($at, $at, 1) = $x;", "v = $row;", "w = $col;", "B = $matrix;", "u = v;", "s.v = u;",
        "A($at, :) = $row;", "B(:, $at) = $col;", "v(j:k) = $x;", "v([j k]) = v([k j]);", "t = $test;", "n++;", "--c;", "$rare",
        "$rare", "$rare", "z = $z;", "z *= $z;",
        "table = [table; $row];", "table(end + 1, :) = $row;", "table($at, $at) = $x;", "$classy",
    ]),
    ("classy", 3, &[
        "sg = $single;", "big = $wide;", "ub = uint64($wide);", "sgs($at) = $x;", "sgs = $fn(sgs) $dot $row;", "t = $single $cmp $x;", "t = $wide $cmp $x;",
        "t = $wide $cmp $wide;", "v($at) = $wide;", "mask($at) = $single;", "cells{end + 1} = $wide;", "B = sgs $dot $matrix;", "bytes = max(bytes, $row);",
    ]),
    ("rare", 3, &[
        "printf('%g,', $x);", "late = $x;", "grown(end + 1) = $x;", "grown = [grown, $x];", "grown(i) = $x;", "q = q + $x;",
        "ch = text($at);", "mask($at) = $test;", "bytes($at) = $x;", "text($at) = ch;", "cells{$at} = $x;", "cells{3}($at) = $x;",
        "cells{end + 1} = v;", "people($at).age = $x;", "[a, b] = both($x, $x);", "[a, b] = deal(b, a);", "[b, n] = max($row);",
        "[n, c] = size($matrix);", "a = single(a);", "a = [1 2 3 4];", "g = $x;", "eval('c = c + 1;');", "poke();", "v = bump(v, k);",
        "zs($at) = $z;", "zs($at) += $z;", "r($at) = $x;", "long($at:$at) = $row;", "f = @(x) x - a;", "clear late", "grown = [];", "cells{1} = s;", "v(end) = [];", "v($at) = rand;", "B($at) += randn;", "cells{$at} = rand;", "v(k++) = k;", "long(1) = [];", "$x;",
    ]),
    ("range", 4, &["1:4", "1:4", "1:3", "4:-1:1", "1:min(n, 5)", "i:3", "0:0.5:2", "1:2:5", "1:numel(v) / 2", "max(min(v, 9), -9)", "k:-1:j"]),
    ("stmt", 1, &[
        "$simple", "$simple", "$simple", "$simple", "$simple", "$simple", "$simple", "$simple",
        "if $test\n$block\nend", "if $test\n$block\nelseif $test\n$stmt\nelse\n$stmt\nend", "if i == 3\n$rare\nend",
        "if $test, continue, end", "if $test, break, end", "for j = $range\n$block\nend", "for k = $range\n$block\nend",
        "m = 0; while m < 3 && ($test)\nm++; $simple\nend", "m = 0; do\nm += 1; $simple\nuntil m > 2 || $test",
        "switch $x\ncase 1\n$stmt\ncase {2, 'b'}\n$stmt\notherwise\n$stmt\nend", "try\n$block\ncatch\nc = 9;\nend",
    ]),
    ("block", 1, &["$stmt", "$stmt\n$stmt", "$stmt\n$stmt\n$stmt"]),
    ("loop", 1, &[
        "for i = 1:4\n$block\n$block\nend",
        "for pass = 1:3\nfor i = 1:4\n$block\nend\n$simple\nend",
        "for pass = 1:6\ntry\nfor i = 4:-1:1\n$block\n$stmt\nend\ncatch err\ndisp(err.message)\nend\nend",
        "pass = 0;\nwhile pass < 12\npass = pass + 1; i = mod(pass, 4) + 1;\n$block\nend",
    ]),
];

impl Random {
    fn expand(&mut self, rule: &str, depth: usize, text: &mut String) {
        let (_, plain, choices) = GRAMMAR
            .iter()
            .find(|(name, ..)| *name == rule)
            .expect("a rule");
        let choice = choices[self.below(if depth > 6 { *plain } else { choices.len() })];
        let mut pieces = choice.split('$');
        text.extend(pieces.next());
        for piece in pieces {
            let (inner, rest) = piece.split_at(
                piece
                    .find(|c: char| !c.is_ascii_lowercase())
                    .unwrap_or(piece.len()),
            );
            // Each statement gets the same room for its expressions.
            self.expand(inner, if inner == "simple" { 3 } else { depth + 1 }, text);
            text.push_str(rest);
        }
    }
}

fn program(seed: u64) -> String {
    let mut generator = Random::new(seed);
    let mut body = String::new();
    generator.expand("loop", 0, &mut body);
    let body = format!("{SETUP}try\n{body}\ncatch err\ndisp(err.message)\nend{REPORT}");
    match generator.below(3) {
        0 => format!("{PRELUDE}function main()\n{body}\nend\nmain(); main();"),
        _ => format!("{PRELUDE}{body}"),
    }
}

fn output(text: &str, tier: Tier) -> String {
    let recorder = Recorder::default();
    let mut interp = Interpreter::new(LIBRARY, Box::new(recorder.clone()));
    interp.tier = tier;
    let ending = interp
        .run_text(text)
        .err()
        .map(|error| error.message.clone());
    let streams = [Stream::Output, Stream::Error]
        .map(|stream| String::from_utf8_lossy(&recorder.take(stream)).into_owned());
    format!("{}{}{ending:?}\n", streams[0], streams[1])
}

fn compare(seed: u64) -> Result<(), Failed> {
    let text = program(seed);
    let expected = output(&text, Tier::Off);
    assert!(!expected.contains("syntax error"), "{text}\n{expected}");
    for tier in [Tier::Eager, Tier::Unlucky] {
        let body = text
            .split_once("h = @sqrt;")
            .and_then(|(_, rest)| rest.split_once("dump({"))
            .map(|(body, _)| body);
        let explain = |fault: Failed| {
            format!(
                "seed {seed}, {tier:?}:{}\n{}",
                body.unwrap_or(&text),
                fault.message().unwrap_or_default()
            )
        };
        expect_text(&expected, &output(&text, tier)).map_err(explain)?;
    }
    Ok(())
}

pub fn trials() -> Vec<Trial> {
    const BATCH: u64 = 50;
    let (first, count): (u64, u64) = (setting("TIER_SEED", 0), setting("TIER_PROGRAMS", 300));
    let batch = |start: u64| {
        Trial::test(format!("tiers/{start}"), move || {
            let mut seeds = start..(start + BATCH).min(first + count);
            on_interpreter_thread(move || seeds.try_for_each(compare))
        })
    };
    (first..first + count)
        .step_by(BATCH as usize)
        .map(batch)
        .collect()
}
