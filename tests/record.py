#!/usr/bin/env python3
"""Record what GNU Octave prints for golden tests: [OCTAVE=command] record.py FILE.m..."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path


def run(code: bytes, name: str, folder: Path) -> bytes:
    octave = [os.environ.get("OCTAVE", "octave-cli"), "--no-init-file", "--quiet", "--path", str(folder)]
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, name).write_bytes(code)
        done = subprocess.run([*octave, name], cwd=scratch, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode != 0:
        sys.exit(f"Octave failed on:\n{code.decode(errors='replace')}\n{done.stderr.decode(errors='replace')}")
    return done.stdout


def record(source: Path) -> None:
    text = source.read_bytes()
    _, *parts = re.split(rb"^(%% [\w-]+\n)", text, flags=re.M)
    if parts:
        cases = zip(parts[::2], parts[1::2])
        output = b"".join(title + run(code, "golden_case.m", source.parent) for title, code in cases)
    else:
        output = run(text, source.name, source.parent)
    source.with_suffix(".out").write_bytes(output)


if __name__ == "__main__":
    for argument in sys.argv[1:] or sys.exit(__doc__):
        record(Path(argument).resolve())
