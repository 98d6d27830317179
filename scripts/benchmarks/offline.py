"""What simulating, loading a map and replaying cost."""

import json
import tempfile
from pathlib import Path

from benchmarks.examples import edited_example, repeat_map
from benchmarks.harness import timed
from release_build import BOSSES, ROOT, STAGES, row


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


def replays(_: float) -> None:
    for minutes in (6, 60):
        with tempfile.TemporaryDirectory() as folder:
            content = edited_example(Path(folder), lambda enemy: None)
            words = ["sim", "--content", content, "--level", "warden", "--seconds", 60 * minutes]
            saving, _text = timed("riposte-bot", *words, "--record", f"{folder}/replays")
            replay = next(Path(folder, "replays").iterdir())
            verifying, _text = timed("riposte-bot", "verify", replay)
            picture = ["--replay", replay, "--headless", "--size", "426x240", "--screenshot", f"{folder}/seek.png"]
            seeking = [timed("riposte", *picture, "--at-tick", tick)[0] for tick in (60, 3500 * minutes)]
            row(
                f"A replay of {minutes} minutes",
                f"{replay.stat().st_size / 1e6:.2f} MB; played and saved in {saving:.1f} s, verified in {verifying:.2f} s; "
                f"the game draws its start in {seeking[0]:.2f} s, and seeks to its end and draws that in {seeking[1]:.2f} s",
            )
