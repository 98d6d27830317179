"""The browser game: what it costs in headless Chromium, and what serving it costs the fights."""

import http.client
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.harness import bots, server
from release_build import ROOT, row

SITE = ROOT / "build/web/site"
VISITS = 200


def web(seconds: float) -> None:
    """Needs the packages that scripts/targets/test-web installs."""
    subprocess.run([ROOT / "scripts/build", "web"], check=True)
    subprocess.run(["npm", "ci", "--silent", "--prefix", ROOT / "tests/web"], check=True)
    subprocess.run([ROOT / "tests/web/isolated", "node", ROOT / "tests/web/bench.js", str(seconds)], check=True)


def fetch_site(address: str) -> int:
    """Gives the bytes that came."""
    connection = http.client.HTTPConnection(address)
    size = 0
    for name in ["", *(path.name for path in SITE.glob("*.*.*") if path.suffix != ".gz")]:
        connection.request("GET", f"/{name}", headers={"Accept-Encoding": "gzip"})
        answer = connection.getresponse()
        assert answer.status == 200, (name, answer.status)
        size += len(answer.read())
    connection.close()
    return size


def rush(_: float) -> None:
    subprocess.run([ROOT / "scripts/build", "web"], check=True)
    with server() as host, bots(host, 128), ThreadPoolExecutor(VISITS) as visitors:
        time.sleep(4)
        before = host.metrics()
        size = sum(visitors.map(fetch_site, [host.address] * VISITS))
        change = {name: value - before.get(name, 0) for name, value in host.metrics().items()}
    row(
        f"{VISITS} first visits at once, beside 32 rooms of 4",
        f"{size / 1e6:.0f} MB in {change['time']:.1f} s, for {change['cpu']:.2f} s of the server's CPU; "
        f"{change['riposte_ticks_late_total']:.0f} late ticks",
    )
