"""What the game costs to launch and to draw, without a window and in one."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.harness import cpu_seconds, timed, wait_for
from release_build import PROGRAMS, build, row


def frames(_: float) -> None:
    build("frame-bench")
    subprocess.run([PROGRAMS / "frame-bench"], check=True)


def launch(_: float) -> None:
    with tempfile.TemporaryDirectory() as folder:
        began = time.monotonic()
        timed("riposte", "--headless", "--screenshot", f"{folder}/title.png", "--at-tick", 0)
        row("Launch to the title at 720p, saved as a PNG, on one core with no GPU", f"{time.monotonic() - began:.2f} s")


@contextmanager
def running(*words: object, environment: dict[str, str] | None = None) -> Iterator[subprocess.Popen[bytes]]:
    command = list(map(str, words))
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def xvfb() -> Iterator[tuple[str, dict[str, str]]]:
    """Gives the folder that holds its screen, and the environment of a new user there."""
    screen = ["-screen", 0, "1280x720x24", "-nolisten", "tcp", "-noreset", "-displayfd", 1]
    with tempfile.TemporaryDirectory() as folder, running("Xvfb", "-fbdir", folder, *screen) as display:
        assert display.stdout
        desktop = os.environ | {"DISPLAY": f":{int(display.stdout.readline())}", "SDL_AUDIODRIVER": "dummy"}
        desktop |= {"SDL_VIDEODRIVER": "x11", "XDG_CONFIG_HOME": folder, "XDG_DATA_HOME": folder}
        yield folder, desktop


def window(_: float) -> None:
    """The real window on Xvfb, under a window manager and on both cores, with sound made and thrown away."""
    with xvfb() as (folder, desktop):

        def is_lit() -> bool:
            with open(f"{folder}/Xvfb_screen0", "rb") as pixels:
                pixels.seek(-4 * (1280 * 360 + 400), os.SEEK_END)
                return any(pixels.read(3))

        def idle(what: str, wait: float, *words: str) -> None:
            if words:
                subprocess.run(["xdotool", *words], env=desktop, check=True)
            time.sleep(wait)
            before = cpu_seconds(game.pid)
            time.sleep(10)
            row(what, f"{(cpu_seconds(game.pid) - before) / 10:.1%} of a core")

        with running("openbox", "--startup", "echo", environment=desktop) as manager:
            assert manager.stdout
            manager.stdout.readline()
            times = []
            for _ in range(9):
                wait_for(lambda: not is_lit(), "an empty screen")
                began = time.monotonic()
                with running(PROGRAMS / "riposte", environment=desktop):
                    wait_for(is_lit, "the title")
                    times.append(time.monotonic() - began)
            times.sort()
            row("Launch to the title's first frame", f"{times[4]:.2f} s (of 9, {times[0]:.2f} to {times[-1]:.2f})")
            with running(PROGRAMS / "riposte", environment=desktop) as game:
                idle("The title, left alone", 22)
                idle("Paused, left alone", 22, "key", "Return", "sleep", "3", "key", "Escape")
                idle("Minimised", 2, "getactivewindow", "windowminimize")


def presented(seconds: float) -> None:
    build("window-bench")
    for level in ("undertow", "janus"):
        with xvfb() as (_folder, desktop), tempfile.TemporaryFile("w+") as log:
            words = ["--level", level, "--allies", "3", "--autoplay", "--seed", "1"]
            with subprocess.Popen([PROGRAMS / "window-bench", *words], env=desktop, stderr=log) as game:
                time.sleep(5 + seconds)
                game.terminate()
            log.seek(0)
            text = log.read()
        shown = [(float(at), float(cpu)) for at, cpu in re.findall(r"^presented (\S+) (\S+)$", text, re.M)]
        if len(shown) < 2:
            sys.exit(f"the game showed nothing:\n{text}")
        before, dropped, _after = text.partition("the picture is now simpler")
        quality = f"dropped to low after {before.count('presented')} frames" if dropped else "stayed at full quality"
        shown = [frame for frame in shown if frame[0] > shown[-1][0] - seconds]
        gaps = sorted(later[0] - earlier[0] for earlier, later in zip(shown, shown[1:]))
        slowest = gaps[-max(len(gaps) // 100, 1) :]
        row(
            f"Four bots on `{level}` in an Xvfb window at 720p, default settings, {seconds:g} s",
            f"{len(gaps) / sum(gaps):.0f} frames a second; {len(slowest) / sum(slowest):.0f} in the slowest 1%; "
            f"{1000 * (shown[-1][1] - shown[0][1]) / len(gaps):.0f} ms of CPU a frame; {quality}",
        )
