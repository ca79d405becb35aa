#!/usr/bin/env python3
"""Draw the routes of `whiskerwatt bench` with two builds in turn, and print how many times as fast the second is.

Each route has a run of its own, so that its memory is its own. A route that the first build lacks is compared with the
baseline.
"""

import argparse
import json
import statistics
import subprocess
from typing import NamedTuple


class Run(NamedTuple):
    frame_ms: float
    baseline_ms: float
    memory_mb: int


def run(game: str, route: str) -> Run | None:
    command = [game, "bench", route, "--size", "640x360", "--preset", "lowest"]
    finished = subprocess.run(command, check=False, capture_output=True)
    if finished.returncode != 0:
        return None
    figures = json.loads(finished.stdout)
    own = figures["routes"][route]
    return Run(own["frame_ms_median"], figures["baseline"]["frame_ms_median"], own["peak_memory_mb"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("before", help="the executable to compare with")
    parser.add_argument("after")
    parser.add_argument("routes", nargs="*", default=["valley", "stampede", "farmhouse", "boss", "town"])
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    print(f"{'':11}{'before, ms':>12}{'after, ms':>11}{'ratio':>7}{'least':>7}{'most':>7}{'after, MB':>11}")
    for route in options.routes:
        befores: list[float] = []
        afters: list[Run] = []
        for _ in range(options.rounds):
            before, after = run(options.before, route), run(options.after, route)
            if after is None:
                raise SystemExit(f"{options.after} cannot draw the route `{route}`")
            befores.append(before.frame_ms if before else after.baseline_ms)
            afters.append(after)
        ratios = [old / new.frame_ms for old, new in zip(befores, afters, strict=True)]
        print(
            f"{route:11}{statistics.median(befores):12.1f}{statistics.median(it.frame_ms for it in afters):11.1f}"
            f"{statistics.median(ratios):7.2f}{min(ratios):7.2f}{max(ratios):7.2f}"
            f"{max(it.memory_mb for it in afters):11}{'' if before else '  (beside the baseline)'}",
            flush=True,
        )


if __name__ == "__main__":
    main()
