"""What the tables of scripts/balance share: runs of riposte-bot, and the cells that judge them."""

import functools
import subprocess
from dataclasses import dataclass

from bot_report import Report, read_report
from release_build import PROGRAMS, row

FIRST_SEED = 5000


@dataclass(frozen=True)
class Cell:
    text: str
    holds: bool

    def __str__(self) -> str:
        return self.text if self.holds else f"**{self.text} (missed)**"


@functools.cache
def play(level: str, runs: int, words: str, seed: int = FIRST_SEED) -> Report:
    command = [str(PROGRAMS / "riposte-bot"), "sim", "--json", "--level", level, "--runs", str(runs), "--seed", str(seed)]
    played = subprocess.run(command + words.split(), capture_output=True, text=True, check=False)
    return read_report(played.stdout, played.stderr)


def party(skill: str, players: int, more: str = "") -> str:
    return f"--skill {skill} --players {players} {more}".strip()


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))
