"""A player's cost beside two yardsticks, measured in turn: Debian's DDNet server, and a server that only moves ENet packets."""

import json
import os
import statistics
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from benchmarks.serving import Cost, watch_load
from release_build import ROOT, row

SOURCES = Path(__file__).parent / "peers"
BUILT = ROOT / "build/peers"
DDNET_BOT_LIBRARY = "teeworlds@2.6.1"
ROOMS, PLAYERS, ROUNDS = 32, 128, 5


def prepare() -> None:
    install = "source scripts/packages.sh; install_packages peers; command -v npm >/dev/null || install_packages npm"
    subprocess.run(["bash", "-ec", install], cwd=ROOT, check=True)
    BUILT.mkdir(parents=True, exist_ok=True)
    subprocess.run(["cc", "-O2", "-o", BUILT / "bare_enet", SOURCES / "bare_enet.c", "-lenet"], check=True)
    if not (BUILT / "node_modules").exists():
        quietly = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier", "--loglevel", "error"]
        subprocess.run(["npm", "install", "--prefix", BUILT, *quietly, DDNET_BOT_LIBRARY], check=True, stdout=sys.stderr)


def packaged_file(package: str, ending: str) -> str:
    paths = subprocess.check_output(["dpkg", "-L", package], text=True).splitlines()
    return next(path for path in paths if path.endswith(ending))


def bare_enet_micros(seconds: float) -> float:
    printed = subprocess.check_output([str(BUILT / "bare_enet"), str(PLAYERS), f"{max(seconds, 1):.0f}"])
    return float(json.loads(printed)["cpu_us_per_player_s"])


def ddnet_cost(seconds: float) -> Cost:
    environment = os.environ | {
        "NODE_PATH": str(BUILT / "node_modules"),
        "DDNET_SERVER": packaged_file("ddnet-server", "/DDNet-Server"),
        "DDNET_MAP": packaged_file("ddnet-data", "/maps/dm1.map"),
    }
    command = ["node", str(SOURCES / "ddnet_bots.js"), str(ROOMS), str(PLAYERS // ROOMS), str(seconds)]
    figures = json.loads(subprocess.check_output(command, env=environment, timeout=seconds + 60))
    keys = ("cpu_us_per_player_s", "down_bytes_per_player_s", "up_bytes_per_player_s", "pss_kb_per_room")
    return Cost(*(figures[key] for key in keys))


def print_spread(label: str, values: list[float], text: Callable[[float], str]) -> None:
    """The highest value is the worst."""
    row(label, text(statistics.median(values)), text(max(values)))


def peers(seconds: float) -> None:
    prepare()
    rounds: list[tuple[Cost, float, Cost]] = []
    for number in range(1, ROUNDS + 1):
        ours, enet, ddnet = watch_load(PLAYERS, seconds)[0], bare_enet_micros(seconds), ddnet_cost(seconds)
        print(f"round {number}: Riposte {ours}; bare ENet {enet:.0f} µs/s; DDNet {ddnet}", file=sys.stderr)
        rounds.append((ours, enet, ddnet))

    def against_ddnet(label: str, figure: Callable[[Cost], float]) -> None:
        ratios = [figure(ours) / figure(ddnet) for ours, _, ddnet in rounds]
        print_spread(f"{label}, against DDNet", ratios, lambda ratio: f"1/{1 / ratio:.1f}")

    row(f"{ROOMS} rooms of 4, {ROUNDS} rounds of {seconds:g} s", "Median", "Worst")
    print_spread("CPU a player, µs/s", [ours.cpu_micros for ours, _, _ in rounds], "{:.0f}".format)
    print_spread("CPU a player, against bare ENet", [ours.cpu_micros / enet for ours, enet, _ in rounds], "{:.2f} times".format)
    against_ddnet("CPU a player", lambda cost: cost.cpu_micros)
    against_ddnet("Memory a room", lambda cost: cost.room_kib)
    against_ddnet("Down", lambda cost: cost.down_bytes)
    print_spread("Up, B/s", [ours.up_bytes for ours, _, _ in rounds], "{:.0f}".format)
