#!/usr/bin/env python3
"""Run generated programs in GNU Octave and in mini-octave, and report where the output differs.

[OCTAVE=command] compare_with_octave.py target/debug/mini-octave --seed 1 --count 20000
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from known_differences import CRASH, Outcome, explain
from programs import Generator, Program

BATCH = 1000
PATIENCE_SECONDS = 2
PRELUDE = r"""1;
function show(x)
  printf('%s %s', class(x), sprintf('%dx', size(x)));
  if isfloat(x) && !isempty(x), printf(' %.*g', [repmat(5 + 7 * isa(x, 'double'), 1, numel(x)); real(x(:).')]); end
  printf('\n');
  x
end
function run_program(code__)
  eval(code__);
end
function attempt(number, code)
  printf('\n@@%d\n', number);
  fflush(stdout);
  try
    run_program(code);
  catch failure
    printf('error [%s] %s\n', failure.identifier, failure.message);
  end
  format;
end
warning('off', 'all');
"""


def run_script(command: list[str], script: str) -> tuple[str, bool]:
    """What the script prints, and whether it ends well. A process that stops printing is killed."""
    with tempfile.TemporaryDirectory() as scratch, Path(scratch, "printed").open("w+b") as printed:
        Path(scratch, "batch.m").write_text(script)
        quiet = subprocess.DEVNULL
        with subprocess.Popen([*command, "batch.m"], cwd=scratch, stdin=quiet, stdout=printed, stderr=quiet) as process:
            size = 0
            while process.poll() is None:
                try:
                    process.wait(PATIENCE_SECONDS)
                except subprocess.TimeoutExpired:
                    before, size = size, os.fstat(printed.fileno()).st_size
                    if size == before > 0:
                        process.kill()
        printed.seek(0)
        return printed.read().decode("latin-1"), process.returncode == 0


def run(command: list[str], programs: list[Program]) -> list[str]:
    """What each program prints. After a crash, a new process takes the rest."""
    outputs: list[str] = []
    while rest := programs[len(outputs) :][:BATCH]:
        quoted = (program.code.replace("'", "''") for program in rest)
        calls = "".join(f"attempt({number}, '{code}');\n" for number, code in enumerate(quoted))
        text, ended_well = run_script(command, PRELUDE + calls)
        _, *printed = re.split(r"\n@@\d+\n", text)
        if not printed:
            sys.exit(f"{command[0]} ran nothing")
        outputs += printed if ended_well else [*printed[:-1], CRASH]
    return outputs


def reference(programs: list[Program], cache: Path | None) -> list[str]:
    """What Octave prints. It runs only the programs that the cache lacks."""
    known: dict[str, str] = json.loads(cache.read_text()) if cache and cache.exists() else {}
    new = [program for program in programs if program.code not in known]
    octave = [os.environ.get("OCTAVE", "octave-cli"), "--no-init-file", "--quiet"]
    known.update(zip((program.code for program in new), run(octave, new)))
    if cache:
        cache.write_text(json.dumps(known))
    return [known[program.code] for program in programs]


def gist(output: str) -> str:
    """What mismatches of one kind have in common."""
    error = re.search(r"^error \[.*", output, flags=re.M)
    return re.sub(r"'[^']{3,}'|[\d_,x.-]*\d[\d_,x]*", "_", error[0]) if error else CRASH if output == CRASH else "output"


def report(mismatches: list[Outcome], examples: int) -> None:
    kinds: dict[tuple[str, str, str], list[Outcome]] = defaultdict(list)
    for outcome in mismatches:
        kinds[outcome.topic, gist(outcome.octave), gist(outcome.ours)].append(outcome)
    for (topic, *gists), outcomes in sorted(kinds.items()):
        print(f"=== {topic}: {len(outcomes)}")
        shown = examples * 4 if gists == ["output", "output"] else examples
        for outcome in sorted(outcomes, key=lambda outcome: len(outcome.code + outcome.octave))[:shown]:
            print(f">> {outcome.code}\n  Octave {outcome.octave[:300]!r}\n  ours   {outcome.ours[:300]!r}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=Path, help="the mini-octave to test")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=20000)
    parser.add_argument("--topics", nargs="+", choices=Generator(0).topics, default=list(Generator(0).topics))
    parser.add_argument("--examples", type=int, default=2, help="how many to print of each kind of mismatch")
    parser.add_argument("--cache", type=Path, help="a file that keeps Octave's outputs between runs")
    options = parser.parse_args()

    generator = Generator(options.seed)
    programs = [generator.program(options.topics) for _ in range(options.count)]
    with ThreadPoolExecutor() as pool:
        running = pool.submit(run, [str(options.binary.resolve())], programs)
        theirs, ours = reference(programs, options.cache), running.result()

    outcomes = [Outcome(program.topic, program.code, *outputs) for program, *outputs in zip(programs, theirs, ours)]
    differing = [(outcome, explain(outcome)) for outcome in outcomes if outcome.octave != outcome.ours]
    mismatches = [outcome for outcome, reason in differing if reason is None]
    report(mismatches, options.examples)
    for reason, count in Counter(reason for _, reason in differing if reason).most_common():
        print(f"{count:6} set aside: {reason}")
    print(f"{len(outcomes) - len(differing)} agree, {len(differing) - len(mismatches)} set aside, {len(mismatches)} differ")
    return 1 if mismatches else 0


if __name__ == "__main__":
    sys.exit(main())
