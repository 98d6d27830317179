"""How long a mod takes to reach the game over a real line, and what that does to a fight on the same line."""

import json
import os
import random
import shutil
import struct
import subprocess
import tempfile
import time
import zlib
from pathlib import Path

from benchmarks.harness import timed, wait_for
from benchmarks.web_sockets import Line, line_to_server
from release_build import PROGRAMS, ROOT, build, row

MEGABITS, ROUND_TRIP, NOISE_SIDE, TRIES = 20, 20, 1275, 3


def noise_png() -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    noise = random.Random(1)
    rows = b"".join(b"\0" + noise.randbytes(3 * NOISE_SIDE) for _ in range(NOISE_SIDE))
    header = struct.pack(">IIBBBBB", NOISE_SIDE, NOISE_SIDE, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def large_pack(folder: Path) -> Path:
    """The example, with a sky that cannot be compressed."""
    mod, pack = folder / "mod", folder / "mod.rpack"
    shutil.copytree(ROOT / "examples/belfry", mod)
    (mod / "assets/art/belfry/sky.svg").unlink()
    (mod / "assets/art/belfry/sky.png").write_bytes(noise_png())
    timed("riposte", "pack", mod, "--output", pack)
    return pack


def seconds_to_fetch(line: Line, address: str) -> tuple[float, float]:
    """Until the pack is in the game's cache, checked: from its join, and from its start."""
    with tempfile.TemporaryDirectory() as home:
        settings = {"XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        words = [*line.near, PROGRAMS / "riposte", address, "--private", "--level", "belfry", "--size", "320x240"]
        joins = line.log.read_text().count("Player joined")
        began = time.monotonic()
        with subprocess.Popen(words, env=os.environ | settings, stderr=subprocess.DEVNULL) as game:
            try:
                wait_for(lambda: line.log.read_text().count("Player joined") > joins, "the join")
                joined = time.monotonic()
                wait_for(lambda: any(Path(home).glob("riposte/packs/*.rpack")), "the pack")
                return time.monotonic() - joined, time.monotonic() - began
            finally:
                game.terminate()


def packs(seconds: float) -> None:
    build("lossy-link")
    with tempfile.TemporaryDirectory() as folder:
        pack = large_pack(Path(folder))
        for name, scheme in (("UDP", "riposte"), ("the WebSocket", "ws")):
            with line_to_server(ROUND_TRIP, 0, "--content", pack) as line:
                shape = f"tc qdisc add dev far root tbf rate {MEGABITS}mbit burst 8kb latency 400ms".split()
                subprocess.run([*line.far, *shape], check=True)
                plan = f"join 10.0.0.2 --bots 4 --level janus --skill average --seconds {seconds:g} --json".split()
                with subprocess.Popen([*line.near, PROGRAMS / "riposte-bot", *plan], stdout=subprocess.PIPE) as bots:
                    tries = [seconds_to_fetch(line, f"{scheme}://10.0.0.2:7460") for _ in range(TRIES)]
                    report = json.loads(bots.communicate()[0])
            from_join, from_start = (f"{min(times):.1f} to {max(times):.1f} s" for times in zip(*tries))
            row(
                f"A mod of {pack.stat().st_size / 1e6:.1f} MB at {MEGABITS} Mbit/s and {ROUND_TRIP} ms, over {name}",
                f"{from_join} from the join and {from_start} from the game's start, in {TRIES} tries; "
                f"four bots on the same line had {report['defences_overruled']} of {report['defences_shown']} defences overruled, "
                f"{report['windups_cut']} of {report['windups_shown']} wind-ups cut and {report['reconnects']} reconnects",
            )
