"""What the measuring scripts share: the release programs, the shipped levels, and rows of a Markdown table."""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = ROOT / "build/release/bin"

CAMPAIGN: list[str] = json.loads((ROOT / "levels/campaign.json").read_text())["levels"]
BOSSES = [level for level in CAMPAIGN if (ROOT / f"assets/enemies/{level}.json").exists()]
STAGES = [level for level in CAMPAIGN if level not in BOSSES]


def build(*targets: str) -> None:
    """Those targets, or all. Nothing goes to stdout."""
    window = [] if targets else ["-DRIPOSTE_CLIENT=ON"]  # scripts/serve turns it off.
    subprocess.run(["cmake", "--preset", "release", *window], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
    command = ["cmake", "--build", "--preset", "release", "--target", *(targets or ["all"])]
    subprocess.run(command, cwd=ROOT, check=True, stdout=sys.stderr)


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
