"""Times figures against matplotlib's Agg backend: plotting.py MINI_OCTAVE (needs matplotlib).

Each time is the least of several, from the plotting call until the PNG is written, at 875x656 pixels.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import matplotlib
import numpy as np

matplotlib.use("Agg")
import matplotlib.pyplot as plt
from matplotlib.figure import Figure

REPEATS: int = 7
x = np.linspace(-100, 100, 1_000_000)
smooth = np.sin(x) * x
noisy = np.sin(x) + np.random.default_rng(1).normal(size=x.size)
u, v = np.meshgrid(np.linspace(-8, 8, 100), np.linspace(-8, 8, 100))
heights = np.sin(np.hypot(u, v)) / np.hypot(u, v)


def surface(figure: Figure) -> None:
    axes = figure.add_subplot(projection="3d")
    axes.plot_surface(u, v, heights, rstride=1, cstride=1, cmap="viridis", edgecolor="k", linewidth=0.1)


LINE: str = "x = linspace(-100, 100, 1e6);"
CASES: list[tuple[str, str, str, Callable[[Figure], object]]] = [
    ("smooth line", LINE + "y = sin(x) .* x;", "plot(x, y);", lambda f: f.add_subplot().plot(x, smooth, lw=1.1)),
    ("noisy line", LINE + "y = sin(x) + randn(size(x));", "plot(x, y);", lambda f: f.add_subplot().plot(x, noisy, lw=1.1)),
    ("surface", "[u, v] = meshgrid(linspace(-8, 8, 100)); r = hypot(u, v); z = sin(r) ./ r;", "surf(u, v, z);", surface),
]


def ours(binary: Path, setup: str, body: str, folder: str) -> float:
    code = f"{setup} best = Inf; for k = 1:{REPEATS}, tic; {body} best = min(best, toc); close all; end; disp(best)"
    return float(subprocess.run([binary, "--eval", code], cwd=folder, capture_output=True, check=True).stdout)


def theirs(draw: Callable[[Figure], object], folder: str) -> float:
    times: list[float] = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        figure = plt.figure(figsize=(875 / 150, 656 / 150), dpi=150)
        draw(figure)
        figure.savefig(Path(folder) / "theirs.png")
        times.append(time.perf_counter() - start)
        plt.close(figure)
    return min(times)


def main(binary: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name, setup, plot, draw in CASES:
            mine, agg = ours(binary, setup, plot + " print -dpng ours;", folder), theirs(draw, folder)
            print(f"{name}: {mine * 1e3:.1f} ms, matplotlib {agg * 1e3:.1f} ms, {agg / mine:.1f}x")
        work = "for i = 1:200, y = sort(sin(i * x)); %s end;"
        calls = "plot(x, y, 'r-'); xlabel('x'); title('sorted'); legend('y'); drawnow;"
        # Processes differ by more than the calls cost, so the two take turns.
        turns = [[ours(binary, "x = 1:20000;", work % extra, folder) for extra in ("", calls)] for _ in range(REPEATS)]
        bare, plotting = (min(times) for times in zip(*turns))
        print(f"200 unseen plots: {plotting * 1e3:.1f} ms, without the calls {bare * 1e3:.1f} ms")


main(Path(sys.argv[1]).resolve())
