#!/usr/bin/env python3
"""Press random keys and click at random in the game's window, and print its memory after each tenth of the time.

It plays a copy of a save, on a display of its own, and needs Xvfb and xdotool. It fails if the game crashes.
"""

import argparse
import os
import random
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

WIDTH, HEIGHT = 480, 270
HELD = ["w", "w", "w", "a", "s", "d", "shift", "c", "e"]
TAPPED = "space Return Escape Tab Up Down Left Right b e f g p q r v x z".split()


def any_move(dice: random.Random, tapped: list[str]) -> list[str]:
    """The arguments of xdotool."""
    point = ["mousemove", str(dice.randrange(WIDTH)), str(dice.randrange(HEIGHT))]
    return dice.choice([
        ["keydown", dice.choice(HELD)],
        ["keyup", *dice.sample(HELD, 3)],
        ["key", dice.choice(tapped)],
        ["key", dice.choice(tapped)],
        [*point, "click", dice.choice("11345")],
    ])


def megabytes(process: subprocess.Popen[bytes]) -> float:
    return int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def play(command: list[str], environment: dict[str, str], options: argparse.Namespace) -> None:
    seconds, dice = options.minutes * 60, random.Random(options.seed)
    tapped = [key for key in TAPPED if key != "Escape" or not options.stay]

    def xdotool(*arguments: str) -> None:
        subprocess.run(["xdotool", *arguments], env=environment, check=True, timeout=120)

    def start() -> subprocess.Popen[bytes]:
        process = subprocess.Popen(command, env=environment)
        xdotool("search", "--sync", "--onlyvisible", "--name", "^Whiskerwatt$", "windowfocus", "--sync")
        return process

    game = start()
    try:
        for tenth in range(1, 11):
            end = time.monotonic() + seconds / 10
            while time.monotonic() < end:
                if game.poll() == 0:
                    print("Quit was chosen, so the game starts again.", flush=True)
                    game = start()
                elif game.returncode:
                    raise SystemExit(f"The game ended with status {game.returncode}.")
                xdotool(*any_move(dice, tapped), "sleep", "0.2")
            print(f"{tenth * seconds / 600:6.1f} minutes {megabytes(game):6.0f} MB", flush=True)
    finally:
        game.terminate()
        game.wait()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", help="the executable")
    parser.add_argument("save", type=Path)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--stay", action="store_true", help="never pause, so that it cannot quit or change a setting")
    options = parser.parse_args()

    xvfb = ["Xvfb", "-noreset", "-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with tempfile.TemporaryDirectory() as folder, subprocess.Popen(xvfb, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            display = f":{server.stdout.readline().strip()}"
            # With a home of its own, what it downloads stays in the folder too.
            environment = {"PATH": os.environ["PATH"], "HOME": folder, "DISPLAY": display}
            slot = Path(folder, "saves", "slot-1")
            slot.mkdir(parents=True)
            shutil.copy(options.save, slot / "save-000001.json")
            command = [options.game, "--data-dir", folder, "--size", f"{WIDTH}x{HEIGHT}", "--preset", "lowest"]
            play(command, environment, options)
            for log in Path(folder).rglob("crash-*.log"):
                raise SystemExit(log.read_text())
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
