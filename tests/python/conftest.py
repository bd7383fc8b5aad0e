import copy
import json
from collections.abc import Iterator
from typing import Any

import pytest

import kindred

DATA: dict[str, Any] = {
    "pack": {"id": "base", "version": "1.2"},
    "types": {
        "Damage": {"type": "enum", "values": ["cut", "fire", "cold"]},
        "Effect": {"type": "variant", "tag": "does", "cases": {
            "sleep": {},
            "heal": {"amount": {"type": "dice", "required": True}},
            "blink": {"range": {"type": "u8", "default": 5}},
            "either": {"of": {"type": "list", "of": "Effect"}}}}},
    "components": {
        "Health": {"fields": {"hp": "i32", "max": {"type": "i32", "min": 0, "doc": "at most"}}},
        "Flying": {},
        "Plain": {"fields": {
            "flag": "bool", "small": "u8", "wide": "i64", "huge": "u64", "real": "f64",
            "text": "text", "free": "json", "target": "entity", "breed": "proto",
            "damage": "Damage", "dice": "dice", "loot": "table", "lair": "level",
            "pair": {"type": "array", "of": "i16", "size": 2},
            "spot": {"type": "record", "fields": {"x": "i32", "y": "i32"}}}},
        "Boxes": {"fields": {
            "resist": {"type": "map", "key": "Damage", "of": "i64"},
            "flags": {"type": "set", "of": "text"},
            "effects": {"type": "list", "of": "Effect"},
            "worn": {"type": "optional", "of": "Effect"},
            "notes": {"type": "map", "of": {"type": "list", "of": "text"}}}}},
    "layers": {"scent": "u8", "heat": "f32", "seen": "proto"},
    "kinds": {"Creature": {"requires": ["Health"]}},
    "prototypes": {
        "goblin": {"kind": "Creature", "Name": {"text": "goblin"}, "Health": {"hp": 10, "max": 10}},
        "bat": {"parent": "goblin", "Name": {"text": "bat"}, "Flying": {}},
        "thing": {"Plain": {}, "Boxes": {}},
        "huge": {"abstract": True, "secret": True, "Name": {"text": {"wrap": "huge {}"}},
                 "Health": {"hp": {"scale": 2}}},
        "wall": {"abstract": True},
        "floor": {"abstract": True}},
    "tables": {"pests": {"entries": [{"proto": "bat"}]}},
    "levels": {"den": {"map": ["###", "#g#"],
                       "legend": {"#": "wall", "g": ["floor", "goblin"]}}},
}


def pack(data: dict[str, Any]) -> kindred.Source:
    return kindred.Source("pack.json", json.dumps(data, indent=1))


@pytest.fixture
def data() -> dict[str, Any]:
    """A copy, to change and load again."""
    return copy.deepcopy(DATA)


@pytest.fixture
def world() -> Iterator[kindred.World]:
    with kindred.World(seed=7) as made:
        made.load_packs(pack(DATA))
        yield made
