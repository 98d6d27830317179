"""What a server costs, empty and under load."""

import re
import sqlite3
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.examples import edited_example
from benchmarks.harness import BOT_CORE, Metrics, bots, cpu_seconds, memory_kib, server, start, timed, wait_for
from release_build import BOSSES, ROOT, STAGES, row


def per_player(change: Metrics, name: str, players: int) -> float:
    return change[name] / change["time"] / players


def share_of_ticks_within(change: Metrics, seconds: float) -> float:
    return change[f'riposte_tick_seconds_bucket{{le="{seconds:g}"}}'] / change["riposte_tick_seconds_count"]


@dataclass(frozen=True)
class Cost:
    """For each player and second, but the memory, which is for each room."""

    cpu_micros: float
    down_bytes: float
    up_bytes: float
    room_kib: float


def watch_load(players: int, seconds: float, *words: object, content: Path = ROOT) -> tuple[Cost, Metrics]:
    with server("--content", content) as host, bots(host, players, *words):
        time.sleep(4)
        change = host.change_over(seconds)
        down, up = (per_player(change, f"riposte_{way}_bytes_total", players) for way in ("sent", "received"))
        return Cost(1e6 * per_player(change, "cpu", players), down, up, memory_kib(host.pid) / (players / 4)), change


def measure_load(label: str, players: int, seconds: float, *words: object, content: Path = ROOT) -> None:
    used, change = watch_load(players, seconds, *words, content=content)
    mean = 1000 * change["riposte_tick_seconds_sum"] / change["riposte_tick_seconds_count"]
    row(
        f"{label}, {seconds:g} s",
        f"{used.cpu_micros:.0f} µs/s a player; {used.down_bytes:.0f} B/s down, {used.up_bytes:.0f} up; "
        f"{used.room_kib:.0f} KiB a room; mean tick {mean:.2f} ms, "
        f"{100 * share_of_ticks_within(change, 0.008):.1f}% within 8 ms, "
        f"{change['riposte_ticks_late_total']:.0f} late",
    )


def cost(seconds: float) -> None:
    measure_load("32 rooms of 4", 128, seconds)


def lagged(seconds: float) -> None:
    measure_load("32 rooms of 4 at 150 ms", 128, seconds, "--rtt", 150)


def crowd(seconds: float) -> None:
    measure_load("250 rooms of 4", 1000, seconds)


def levels(seconds: float) -> None:
    for level in BOSSES[1:] + STAGES[1::2]:
        measure_load(f"32 rooms of 4 on `{level}`", 128, seconds / 2, "--level", level)


def empty(seconds: float) -> None:
    with server() as host:
        timed("riposte-server", "probe", host.address)
        answered = time.monotonic() - host.started
        before = cpu_seconds(host.pid)
        time.sleep(seconds / 2)
        share = (cpu_seconds(host.pid) - before) / (seconds / 2)
        row("An empty server", f"{100 * share:.3f}% of a core; first probe answered after {1000 * answered:.0f} ms")


def mashers(seconds: float) -> None:
    with server() as host:
        began = time.monotonic()
        with bots(host, 500, "--skill", "idle"):
            row("A burst of 500 joins", f"all in after {time.monotonic() - began:.2f} s")
    with server() as host, bots(host, 1000, "--skill", "masher") as pid:
        before = cpu_seconds(pid)
        change = host.change_over(seconds / 2)
        row("`join`, 1,000 `masher` bots", f"{100 * (cpu_seconds(pid) - before) / change['time']:.0f}% of a core")


def swarm(seconds: float) -> None:
    def arm(enemy: dict[str, Any]) -> None:
        shot = {"ticks": 120, "at": [0, 3], "aim": "target", "speed": 8, "radius": 0.3, "damage": 0}
        volley = [shot | {"tick": 30 + 8 * number, "angle": 9 * number} for number in range(3)]
        enemy["actions"]["volley"] = {"stages": [{"ticks": 120, "pose": "idle", "shots": volley}]}
        enemy["phases"] = [{"rest": "idle", "choices": [{"actions": ["volley"]}]}]

    for copies in (2, 20):
        with tempfile.TemporaryDirectory() as folder:
            label = f"32 rooms of 4 against {copies} enemies and {3 * copies} shots"
            content = edited_example(Path(folder), arm, copies)
            measure_load(label, 128, seconds / 2, "--level", "warden", "--skill", "masher", content=content)


def boards(_: float) -> None:
    for count in (10_000, 100_000):
        with tempfile.TemporaryDirectory() as folder:
            with server() as host:
                database = Path(folder) / "records.sqlite3"
                sqlite3.connect(host.folder / database.name).backup(sqlite3.connect(database))
            with sqlite3.connect(database) as times:
                times.executemany(
                    "INSERT INTO times (content, difficulty, party, millis, level, replay, name1) "
                    "VALUES (?, 'normal', 1, ?, 'old', '', 'Bot')",
                    (((number // 10).to_bytes(16, "big"), 60_000 + number) for number in range(count)),
                )
            times.close()
            with server(database=database) as host:
                figure = f"listening after {cpu_seconds(host.pid):.2f} s; {memory_kib(host.pid) / 1024:.1f} MB"
                began = time.monotonic()
                timed("riposte-server", "admin", "records", "--data-dir", host.folder)
                row(f"A database of {count:,} times", f"{figure}; `admin records` in {time.monotonic() - began:.2f} s")


def visitors(seconds: float) -> None:
    with server() as host, bots(host, 3, "--players", 3, "--level", "janus"), tempfile.TemporaryDirectory() as home:
        time.sleep(6)
        invite = host.address + "/" + re.findall(r"room (\S+) opened", (host.folder / "log").read_text())[0]
        alone = host.change_over(seconds / 4)
        began = time.monotonic()
        timed("riposte", invite, "--headless", "--size", "426x240", "--screenshot", f"{home}/join.png", "--at-tick", 1)
        row("Joining Janus in mid-fight", f"{time.monotonic() - began:.2f} s from launching the game to its first picture")
        spectators = [start(BOT_CORE, "riposte", invite, "--spectate", "--headless", "--size", "426x240") for _ in range(8)]
        try:
            wait_for(lambda: time.sleep(0.1) or host.metrics()["riposte_connections"] == 11, "the spectators")
            time.sleep(6)
            watched = host.change_over(seconds / 4)
        finally:
            for spectator in spectators:
                spectator.terminate()
                spectator.wait()
        for label, change in (("One room of 3", alone), ("The same, with 8 spectators", watched)):
            cpu, sent = (per_player(change, name, 1) for name in ("cpu", "riposte_sent_bytes_total"))
            row(label, f"{100 * cpu:.2f}% of a core; {sent:.0f} B/s sent")
