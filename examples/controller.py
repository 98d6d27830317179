#!/usr/bin/env python3
"""Plays Riposte: walks right, jumps what is in the way, parries gold, dashes from red, and slashes the rest.

riposte-bot sim --level tutorial --players 1 --seconds 30 --controller 'python3 examples/controller.py'
"""

import json
import sys
from typing import Any

Thing = dict[str, Any]


def has_ground(view: Thing, x: float, y: float) -> bool:
    return any(abs(x - box["x"]) < box["width"] / 2 and 0 < y - box["y"] < box["height"] for box in view["ground"])


def walk(view: Thing, way: int) -> Thing:
    me = view["me"]
    ahead = me["x"] + 1.2 * way
    barred = has_ground(view, ahead, me["y"] + 0.5) or not has_ground(view, ahead, me["y"] - 0.2)
    return {"hold": ["right" if way > 0 else "left", "jump"], "press": ["jump"] if barred and me["grounded"] else []}


def choose(view: Thing) -> Thing:
    me = view["me"]
    for threat in sorted(view["threats"], key=lambda threat: threat["hits_me_in"] or 99):
        ticks = threat["hits_me_in"] or 99
        if ticks <= 5 and me["move"] == "free":
            return {"press": ["guard" if threat["parryable"] else "dash"]}
        if 5 < ticks < 24:  # A slash begun now would not be over in time.
            return {}
    in_reach = [enemy for enemy in view["enemies"] if abs(enemy["y"] - me["y"]) < 2]
    if not in_reach:
        return walk(view, 1)
    enemy = min(in_reach, key=lambda enemy: abs(enemy["x"] - me["x"]))
    across = enemy["x"] - me["x"]
    if abs(across) > enemy["width"] / 2 + 2 or across * me["facing"] < 0:
        return walk(view, 1 if across > 0 else -1)
    return {"press": ["slash"] if view["tick"] % 8 == 0 else []}


for line in sys.stdin:
    print(json.dumps(choose(json.loads(line))), flush=True)
