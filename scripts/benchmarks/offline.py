"""What simulating, loading a map and replaying cost."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from benchmarks.examples import repeat_map, tiled_example
from benchmarks.harness import timed
from release_build import BOSSES, PROGRAMS, ROOT, STAGES, build, row

OFFSCREEN = {"SDL_VIDEODRIVER": "offscreen"}


def sim(_: float) -> None:
    for level in BOSSES + STAGES:
        cpu, text = timed("riposte-bot", "sim", "--level", level, "--runs", 3, "--seed", 901, "--json")
        played = json.loads(text.splitlines()[-1])["player_seconds"] / 4
        row(f"`sim`, four experts on `{level}`", f"{played / cpu:.0f} times real time")


def maps(_: float) -> None:
    largest = max((ROOT / "levels").glob("*.tmx"), key=lambda path: path.stat().st_size)
    with tempfile.TemporaryDirectory() as folder:
        for across, down in ((1, 1), (5, 2)):
            target = Path(folder) / "wide.tmx"
            repeat_map(largest, across, down, target)
            checking, _text = timed("riposte-server", "check", target)
            picture = ["--headless", "--size", "426x240", "--screenshot", f"{folder}/map.png", "--at-tick", 1]
            loading, _text = timed("riposte", "--level", target, *picture)
            figure = f"`check` in {1000 * checking:.0f} ms; the game loads and draws it in {loading:.2f} s"
            row(f"`{largest.stem}` × {across * down}", figure)


def tiles(_: float) -> None:
    build("map-bench")
    for count in (100_000, 1_000_000):
        with tempfile.TemporaryDirectory() as folder:
            level = tiled_example(Path(folder), count)
            picture = ["--headless", "--size", "426x240", "--screenshot", f"{folder}/map.png", "--at-tick", 1]
            loading, _text = timed("riposte", "--level", level, *picture)
            drawing = subprocess.check_output([PROGRAMS / "map-bench", level], text=True, env=os.environ | OFFSCREEN)
            row(f"A map of {count:,} tiles", f"the game loads and draws it in {loading:.2f} s", *drawing.splitlines())


def measure_replay(label: str, folder: str, *words: object) -> None:
    saving, text = timed("riposte-bot", "sim", *words, "--record", f"{folder}/replays", "--json")
    ticks = round(60 * json.loads(text.splitlines()[-1])["player_seconds"] / 4)
    replay = next(Path(folder, "replays").iterdir())
    verifying, printing, rerunning = (timed("riposte-bot", job, replay)[0] for job in ("verify", "events", "rerun"))
    picture = ["--replay", replay, "--headless", "--size", "426x240", "--screenshot", f"{folder}/seek.png"]
    seeking = [timed("riposte", *picture, "--at-tick", tick)[0] for tick in (60, ticks * 9 // 10)]
    row(
        f"{label} of {ticks / 3600:.0f} minutes",
        f"{replay.stat().st_size / 1e6:.2f} MB; played and saved in {saving:.1f} s; `verify` in {verifying:.2f} s, "
        f"`events` in {printing:.2f} s, `rerun` in {rerunning:.2f} s; "
        f"the game draws its start in {seeking[0]:.2f} s, and seeks near its end and draws that in {seeking[1]:.2f} s",
    )


def replays(_: float) -> None:
    for label, level in (("A boss fight", "janus"), ("A Gauntlet", "gauntlet")):
        with tempfile.TemporaryDirectory() as folder:
            measure_replay(label, folder, "--level", level, "--fighter", "random", "--expect", "victory")
