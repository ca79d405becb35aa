#!/usr/bin/env python3
"""Start two builds of the game in turn, and print how long each takes and how much memory it needs.

The title is timed in a window, so this needs a display. The valley is timed by `bench`, after the boss's route
has been set up, so that nothing of the valley is at hand. A first round fills the driver's cache, and is not counted.
"""

import argparse
import json
import os
import signal
import statistics
import subprocess
import tempfile
import time

# Long enough for the title to show, on any machine that can play.
TITLE_SECONDS = 6

Figures = dict[str, float]


def title(game: str) -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        process = subprocess.Popen([game, "--timings", "--data-dir", folder], stdout=subprocess.PIPE)
        time.sleep(TITLE_SECONDS)
        process.send_signal(signal.SIGTERM)
        assert process.stdout
        timings = json.load(process.stdout)
        _, _, usage = os.wait4(process.pid, 0)
    return {"title, ms": timings["start_ms"], "title, MB": usage.ru_maxrss * 1024 / 1e6}


def valley(game: str, frames: int) -> Figures:
    command = [game, "bench", "valley", "boss", "--size", "640x360", "--preset", "lowest", "--frames", str(frames)]
    route = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)["routes"]["valley"]
    return {
        "valley, ms": route["level_load_ms"] + route["scene_load_ms"],
        "valley, MB": route["peak_memory_mb"],
        "its median frame, ms": route["frame_ms_median"],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("before", help="the executable to compare with")
    parser.add_argument("after")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--frames", type=int, default=60, help="of the valley's route")
    options = parser.parse_args()

    games = [options.before, options.after]
    rounds = [[title(game) | valley(game, options.frames) for game in games] for _ in range(options.rounds + 1)][1:]
    print(f"{'':22}{'before':>8}{'after':>8}{'ratio':>8}")
    for name in rounds[0][0]:
        before, after = (statistics.median(pair[side][name] for pair in rounds) for side in (0, 1))
        print(f"{name:22}{before:8.0f}{after:8.0f}{after / before:8.2f}")


if __name__ == "__main__":
    main()
