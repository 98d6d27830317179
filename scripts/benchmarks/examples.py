"""Content made for a measurement."""

import json
import re
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from release_build import ROOT


def repeat_map(source: Path, across: int, down: int, target: Path) -> None:
    """Its ground and dressing, in a grid; the things that a level may hold only so many of stay as they are."""
    tree = ElementTree.parse(source)
    root = tree.getroot()
    width, height = (int(root.attrib[side]) * int(root.attrib[f"tile{side}"]) for side in ("width", "height"))
    root.set("width", str(int(root.attrib["width"]) * across))
    root.set("height", str(int(root.attrib["height"]) * down))
    for layer in tree.iter("objectgroup"):
        for thing in [thing for thing in layer if thing.get("type") in ("solid", "platform", "decoration")]:
            for copy in range(1, across * down):
                twin = ElementTree.fromstring(ElementTree.tostring(thing))
                twin.set("x", str(float(thing.attrib["x"]) + copy % across * width))
                twin.set("y", str(float(thing.attrib["y"]) + copy // across * height))
                layer.append(twin)
    tree.write(target)


def edited_example(folder: Path, edit: Callable[[dict[str, Any]], object], copies: int = 1) -> Path:
    """The example boss, made harmless and all but immortal, and then edited."""
    content = Path(shutil.copytree(ROOT / "examples/warden", folder / "content"))
    file = content / "assets/enemies/warden.json"
    enemy = json.loads(re.sub(r'"damage": \d+', '"damage": 0', file.read_text())) | {"health": 1_000_000}
    edit(enemy)
    file.write_text(json.dumps(enemy))
    level = ElementTree.parse(content / "levels/warden.tmx")
    for layer in level.iter("objectgroup"):
        for boss in layer.findall("object[@type='enemy']"):
            for copy in range(1, copies):
                layer.append(ElementTree.Element("object", boss.attrib | {"x": str(80 + 36 * copy)}))
    level.write(content / "levels/warden.tmx")
    return content
