"""Content made for a measurement."""

import json
import math
import random
import re
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from release_build import ROOT

MAP_SIDE_MAX = 4096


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


def tiled_example(folder: Path, tiles: int) -> Path:
    """The example with tiles, made as wide as it takes for a backdrop of so many. Gives its map."""
    file = Path(shutil.copytree(ROOT / "examples/belfry", folder / "content")) / "levels/belfry.tmx"
    tree = ElementTree.parse(file)
    root = tree.getroot()
    height = int(root.attrib["height"])
    backdrop, ground = root.findall("layer")
    width = min(tiles // height + 1, MAP_SIDE_MAX)
    noise = random.Random(1)
    floor = [1 if row >= height - 3 else 0 for row in range(height) for _ in range(width)]
    root.remove(backdrop)
    root.remove(ground)
    cells = [[noise.choice((4, 5, 6, 8)) for _ in floor] for _ in range(math.ceil(tiles / len(floor)))]
    for place, layer_cells in enumerate([floor, *cells]):
        layer = ElementTree.SubElement(root, "layer", id=str(10 + place), width=str(width), height=str(height))
        ElementTree.SubElement(layer, "data", encoding="csv").text = ",".join(map(str, layer_cells))
    root.set("width", str(width))
    tree.write(file)
    return file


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
