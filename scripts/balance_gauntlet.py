"""The Gauntlet's table of scripts/balance."""

import math
import os
import statistics
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from balance_kits import read_folder
from balance_runs import FIRST_SEED, Cell, heading, party, play
from bot_report import Report
from release_build import row

SHORTEST_MINUTES, LONGEST_MINUTES = 20, 30
# Skill, players, runs for each of a boss's, and the least and most per cent finished. Four take four times as long to play.
PARTIES = [("expert", 1, 1.75, 70, 100), ("average", 1, 1.75, 15, 50), ("expert", 4, 0.5, 70, 100), ("average", 4, 1, 15, 50)]


def play_each(words: str, seeds: range) -> list[Report]:
    """A report for each run, since one for all would mix the lengths of wins and defeats."""
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return list(pool.map(lambda seed: play("gauntlet", 1, words, seed), seeds))


def length_cell(won: list[Report]) -> Cell:
    if not won:
        return Cell("None won", False)
    minutes = [report["run_seconds_median"] / 60 for report in won]
    median = statistics.median(minutes)
    return Cell(f"{median:.1f} ({min(minutes):.0f} to {max(minutes):.0f})", SHORTEST_MINUTES <= median <= LONGEST_MINUTES)


def print_gauntlet(_bosses: list[str], boss_runs: int) -> int:
    """Each party has seeds of its own: 200 in all by default."""
    missed = 0
    picks: Counter[str] = Counter()
    heading("The Gauntlet", "Runs", "First seed", "Goal", "Finished", "Fights won, mean",
            f"Minutes of fighting in a win: median {SHORTEST_MINUTES} to {LONGEST_MINUTES}", "Stalls")
    for index, (skill, players, factor, low, high) in enumerate(PARTIES):
        runs = math.ceil(boss_runs * factor)
        words = party(skill, players, "--fighter random")
        first = FIRST_SEED + 1000 * index
        reports = play_each(words, range(first, first + runs))
        won = [report for report in reports if report["victories"]]
        stalls = sum(report["stalls"] for report in reports)
        finished = Cell(f"{len(won)} ({len(won) / runs:.0%})", low * runs <= 100 * len(won) <= high * runs)
        length, stalled = length_cell(won), Cell(str(stalls), not stalls)
        missed += sum(not cell.holds for cell in (finished, length, stalled))
        row(f"`{words}`", runs, first, f"{low} to {high}%", finished,
            f"{statistics.mean(report['fights_won'] for report in reports):.1f}", length, stalled)
        for report in reports:
            picks.update(report["boons"])
    boon, fewest = min(((name, picks[name]) for name in read_folder("boons")), key=lambda pair: pair[1])
    print(f"\nThe boon picked least is `{boon}`: {Cell(f'{fewest} times', fewest > 0)}.")
    return missed + (fewest == 0)
