"""Reads the output of `riposte-bot --json` for the scripts that make tables from it."""

import json
import sys
from typing import Any

Report = dict[str, Any]


def read_report(stdout: str, stderr: str) -> Report:
    """A stalled run still counts. Any other failure would flatter the figures, and so ends the script."""
    report: Report = json.loads(stdout or "{}")
    is_sound = (report and all(case["outcome"] != "error" for case in report["cases"])
                and report["ticks_played"] > 0
                and not any(report[key] for key in ("refusals", "disconnects", "seats_lost"))
                and all(failure["what"].startswith("stalled:") for failure in report["failures"]))
    if not is_sound:
        sys.exit(f"riposte-bot failed:\n{stderr}")
    return report
