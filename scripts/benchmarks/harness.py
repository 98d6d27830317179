"""Starts the release programs on loopback, each on its core, and reads what they cost."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from release_build import PROGRAMS

CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE, BOT_CORE = CORES[0], CORES[-1]

Metrics = dict[str, float]


def start(core: int, program: str, *words: object, output: object = subprocess.DEVNULL) -> subprocess.Popen[bytes]:
    command = ["taskset", "--cpu-list", str(core), str(PROGRAMS / program), *map(str, words)]
    return subprocess.Popen(command, stdout=output, stderr=output)  # type: ignore[call-overload]


def cpu_seconds(pid: int) -> float:
    """Of every thread, user and system, to the nanosecond."""
    return sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9


def memory_kib(pid: int) -> int:
    return int(re.findall(r"Pss:\s+(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[0])


def timed(program: str, *words: object) -> tuple[float, str]:
    """Runs a program on one core, and gives its CPU seconds and what it printed."""
    with tempfile.TemporaryFile() as output:
        process = start(BOT_CORE, program, *words, output=output)
        _, status, usage = os.wait4(process.pid, 0)
        output.seek(0)
        text = output.read().decode()
    if status != 0:
        sys.exit(f"{program} {' '.join(map(str, words))} failed:\n{text}")
    return usage.ru_utime + usage.ru_stime, text


def wait_for(condition: Callable[[], object], what: str, seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            sys.exit(f"gave up waiting for {what}")
        time.sleep(0.002)


@dataclass
class Server:
    pid: int
    address: str
    metrics_url: str
    started: float
    folder: Path

    def metrics(self) -> Metrics:
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        lines = opener.open(self.metrics_url).read().decode().splitlines()
        figures = {name: float(value) for name, value in (line.rsplit(" ", 1) for line in lines if line[0] != "#")}
        return figures | {"cpu": cpu_seconds(self.pid), "time": time.monotonic()}

    def change_over(self, seconds: float) -> Metrics:
        before = self.metrics()
        time.sleep(seconds)
        return {name: value - before.get(name, 0) for name, value in self.metrics().items()}


@contextmanager
def server(*options: object, database: Path | None = None) -> Iterator[Server]:
    """With every default but its addresses and its data folder."""
    with tempfile.TemporaryDirectory() as folder, open(f"{folder}/log", "wb") as log:
        if database:
            shutil.copy(database, folder)
        started = time.monotonic()
        words = ["--bind", "127.0.0.1", "--port", 0, "--http", "127.0.0.1:0", "--data-dir", folder, *options]
        process = start(SERVER_CORE, "riposte-server", *words, output=log)
        try:
            wait_for(lambda: "listening on" in Path(log.name).read_text(), "the server")
            text = Path(log.name).read_text()
            address, url = re.findall(r"listening on (\S+)", text)[0], re.findall(r"metrics at (\S+)", text)[0]
            yield Server(process.pid, address, url, started, Path(folder))
        finally:
            process.terminate()
            process.wait()


@contextmanager
def bots(host: Server, count: int, *words: object) -> Iterator[int]:
    process = start(BOT_CORE, "riposte-bot", "join", host.address, "--bots", count, "--seconds", 3600, *words)
    try:
        wait_for(lambda: time.sleep(0.02) or host.metrics()["riposte_players"] == count, f"{count} bots")
        yield process.pid
    finally:
        process.terminate()
        process.wait()
