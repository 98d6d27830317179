"""What the WebSocket costs a server, and how play bears real TCP on a bad line."""

import json
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.harness import bots, server, wait_for
from release_build import PROGRAMS, build, row

PLAYERS = 128


def websocket(seconds: float) -> None:
    costs = {}
    for scheme in ("riposte", "ws"):
        with server() as host, bots(replace(host, address=f"{scheme}://{host.address}"), PLAYERS):
            time.sleep(4)
            change = host.change_over(seconds)
            costs[scheme] = 1e6 * change["cpu"] / change["time"] / PLAYERS
    row(
        f"32 rooms of 4 on the WebSocket, {seconds:g} s",
        f"{costs['ws']:.0f} µs/s a player, {costs['ws'] / costs['riposte']:.2f} times the {costs['riposte']:.0f} over UDP",
    )


@contextmanager
def running(*words: object) -> Iterator[subprocess.Popen[bytes]]:
    """Until it has printed a line."""
    with subprocess.Popen(list(map(str, words)), stdout=subprocess.PIPE) as process:
        try:
            if not (process.stdout and process.stdout.readline()):
                raise SystemExit(f"{words} did not start")
            yield process
        finally:
            process.terminate()


def inside(process: subprocess.Popen[bytes]) -> list[str]:
    return ["nsenter", f"--target={process.pid}", "--user", "--net", "--preserve-credentials"]


@dataclass
class Line:
    near: list[str]  # Runs a command at that end, like the next.
    far: list[str]
    carrier: int  # The process.
    log: Path  # The server's.


@contextmanager
def line_to_server(round_trip: int, loss: int, *more_options: object) -> Iterator[Line]:
    """The near end at 10.0.0.1 and a server at 10.0.0.2, in network namespaces that reach only each other."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        far = stack.enter_context(running("unshare", "--map-root-user", "--net", "sh", "-c", "echo; exec sleep infinity"))
        near = stack.enter_context(running(*inside(far), "unshare", "--net", PROGRAMS / "lossy-link", round_trip, loss))
        subprocess.run([*inside(near), "ip", "link", "set", "far", "netns", str(far.pid)], check=True)
        for side, device, address in ((near, "near", "10.0.0.1/24"), (far, "far", "10.0.0.2/24")):
            subprocess.run([*inside(side), "ip", "address", "add", address, "dev", device], check=True)
            subprocess.run([*inside(side), "ip", "link", "set", device, "txqueuelen", "10000", "up"], check=True)
        log = stack.enter_context(open(f"{folder}/log", "wb"))
        options = ["--http", "off", "--data-dir", folder, "--max-per-address", str(2 * PLAYERS), *map(str, more_options)]
        host = stack.enter_context(subprocess.Popen([*inside(far), PROGRAMS / "riposte-server", *options], stderr=log))
        stack.callback(host.terminate)
        wait_for(lambda: "listening on" in Path(log.name).read_text(), "the server")
        yield Line(inside(near), inside(far), near.pid, Path(log.name))


def play_over_tcp(round_trip: int, loss: int, seconds: float) -> dict[str, float]:
    with line_to_server(round_trip, loss) as line:
        plan = f"--bots {PLAYERS} --level janus --skill average --seconds {seconds:g} --json".split()
        command = [*line.near, PROGRAMS / "riposte-bot", "join", "ws://10.0.0.2:7460", *plan]
        report = json.loads(subprocess.run(command, capture_output=True).stdout)
        # A line that waits for a core adds delay of its own, and then the figures are not those of the line asked for.
        waited = int(Path(f"/proc/{line.carrier}/schedstat").read_text().split()[1]) / 1e9
        return dict(report, line_waited=waited / seconds)


def tcp(seconds: float) -> None:
    """At the default length, each line shows over 10,000 defences."""
    build("lossy-link")
    for round_trip, loss in ((60, 1), (150, 3), (250, 1)):
        report = play_over_tcp(round_trip, loss, 16 * seconds)
        row(
            f"Real TCP at {round_trip} ms with {loss}% loss",
            f"{report['defences_overruled']} of {report['defences_shown']:,} defences overruled; "
            f"{100 * report['parries_won'] / max(report['parries_tried'], 1):.1f}% of parries won; "
            f"{100 * report['windups_cut'] / max(report['windups_shown'], 1):.1f}% of wind-ups cut; "
            f"{report['bots_joined']} joined, {report['reconnects']} reconnects, {report['disconnects']} lost; "
            f"the line waited for a core {100 * report['line_waited']:.0f}% of the time",
        )
