"""The tables of scripts/balance for fighters and boons. Each prints itself, and returns how many goals it missed."""

import json
import subprocess
import sys
from collections.abc import Callable

from balance_runs import FIRST_SEED, Cell, heading, party, play
from bot_report import Report
from release_build import PROGRAMS, ROOT, row

TIME_SPREAD = 0.2
BOON_POINTS = 25
LOOP_BOONS = 9  # About as many as a Gauntlet gives.
TEAM_TRIGGERS = {"unison", "flank", "team_finisher", "revive", "fall", "teammate_fall"}


def read_folder(name: str) -> dict[str, Report]:
    return {path.stem: json.loads(path.read_text()) for path in sorted((ROOT / "assets" / name).glob("*.json"))}


FIGHTERS = [name for name, _ in sorted(read_folder("fighters").items(), key=lambda item: item[1].get("order", 1000))]


def play_all(bosses: list[str], runs: int, words: str) -> list[Report]:
    return [play(boss, runs, words) for boss in bosses]


def win_percent(reports: list[Report]) -> float:
    return float(100 * sum(report["victories"] for report in reports) / sum(report["runs"] for report in reports))


def seconds(reports: list[Report]) -> float:
    return float(sum(report["run_seconds_median"] for report in reports))


def wins(reports: list[Report], holds: bool) -> Cell:
    stalls = sum(report["stalls"] for report in reports)
    return Cell(f"{win_percent(reports):.0f}%" + (f", {stalls} stalled" if stalls else ""), holds and not stalls)


def by_boss(reports: list[Report]) -> list[str]:
    return [f"{report['victories']}, {report['run_seconds_median']:.0f} s" for report in reports]


def print_fighters(bosses: list[str], runs: int) -> int:
    missed = 0
    for skill, low, high in (("expert", 90, 100), ("average", 40, 90)):
        played = {name: play_all(bosses, runs, party(skill, 1, f"--fighter {name}")) for name in FIGHTERS}
        fastest = min(map(seconds, played.values()))
        heading(f"One `{skill}`, {runs} runs", *(f"`{boss}`" for boss in bosses), f"Wins: {low} to {high}%",
                f"Sum of medians: within {TIME_SPREAD:.0%}")
        for name, reports in played.items():
            slower = seconds(reports) / fastest - 1
            cells = [wins(reports, low <= win_percent(reports) <= high),
                     Cell(f"{seconds(reports):.0f} s, +{slower:.0%}", slower <= TIME_SPREAD)]
            missed += sum(not cell.holds for cell in cells)
            row(f"`{name}`", *by_boss(reports), *cells)
    return missed


def print_parties(bosses: list[str], runs: int) -> int:
    """With experts, since a defeat would pass for a short run."""
    runs = max(runs // 2, 1)
    mixed = ",".join(FIGHTERS[:4])
    played = {names: play_all(bosses, runs, party("expert", 4, f"--fighter {names}")) for names in [*FIGHTERS, mixed]}
    holds = all(seconds(played[mixed]) <= seconds(reports) for reports in played.values())
    heading(f"Four `expert`, {runs} runs", *(f"`{boss}`" for boss in bosses), "Sum of medians: the mix is no slower")
    for names, reports in played.items():
        row(f"`{names}`", *by_boss(reports), Cell(f"{seconds(reports):.0f} s", holds or names != mixed))
    return int(not holds)


def needs_teammates(boon: Report) -> bool:
    return all(perk.get("on") in TEAM_TRIGGERS or perk.get("to") == "teammates" or (perk.get("do") == "mark" and not perk.get("own_percent"))
               or perk.get("stat", "").startswith("revive") for perk in boon["perks"])


def print_boons(bosses: list[str], runs: int) -> int:
    """On brutal, since on normal the bots win too often for any boon to add the points that the goal forbids."""
    missed = 0
    boons = read_folder("boons")
    for players, count in ((1, max(runs // 2, 1)), (4, max(runs // 4, 1))):
        words = party("average", players, "--difficulty brutal --fighter random")
        base = win_percent(play_all(bosses, count, words))
        heading(f"`{words}`, {count * len(bosses)} runs", "Wins", f"Points over {base:.0f}%: at most {BOON_POINTS}")
        for name, boon in boons.items():
            if needs_teammates(boon) == (players > 1):
                reports = play_all(bosses, count, f"{words} --boons {name}")
                points = win_percent(reports) - base
                cells = [wins(reports, True), Cell(f"{points:+.0f}", points <= BOON_POINTS)]
                missed += sum(not cell.holds for cell in cells)
                row(f"`{name}`", *cells)
    return missed


def has_broken_loop(fighter: str, boons: int, seed: int) -> bool:
    words = ["rhythms", "--fighter", fighter, "--boons", str(boons), "--seed", str(seed)]
    tried = subprocess.run([str(PROGRAMS / "riposte-bot"), *words, "--json"], capture_output=True, text=True, check=False)
    outcomes = {case["outcome"] for case in json.loads(tried.stdout or '{"cases": []}')["cases"]}
    if not outcomes or "error" in outcomes:
        sys.exit(f"riposte-bot failed:\n{tried.stderr}")
    return tried.returncode != 0


def print_loops(_bosses: list[str], runs: int) -> int:
    """`rhythms` always tries every boss."""
    missed = 0
    heading("Seeds with a broken loop", "No boons", f"{runs} sets of {LOOP_BOONS} boons")
    for fighter in FIGHTERS:
        found = [[seed for seed in range(FIRST_SEED, FIRST_SEED + count) if has_broken_loop(fighter, boons, seed)]
                 for boons, count in ((0, 1), (LOOP_BOONS, runs))]
        missed += sum(map(bool, found))
        row(f"`{fighter}`", *(Cell(", ".join(map(str, seeds)) or "None", not seeds) for seeds in found))
    return missed


TABLES: dict[str, Callable[[list[str], int], int]] = {
    "fighters": print_fighters, "parties": print_parties, "boons": print_boons, "loops": print_loops}
