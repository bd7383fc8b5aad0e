"""Run by test_json_schema.sh, with the path of the tool."""
import json
import pathlib
import re
import subprocess
import sys
import tempfile
import unittest

from jsonschema import Draft7Validator

TOOL = sys.argv.pop(1)
STRING = r'("(?:[^"\\]|\\.)*")'

DICE = {"type": "record", "fields": {"count": "u8", "sides": "u8"}}
BASE = {
    "types": {
        "Damage": {"type": "enum", "values": ["cut", "fire"]},
        "Grams": {"type": "i32", "units": {"g": 1, "kg": 1000, "(t)": 1000000}},
        "Effect": {"type": "variant", "tag": "does", "cases": {
            "sleep": {},
            "heal": {"amount": {"type": "dice", "required": True}},
            "blink": {"range": "u8", "safe": "bool"},
            "either": {"of": {"type": "list", "of": "Effect"}}}},
        "Pair": {"type": "record", "fields": {"a": {"type": "u8", "required": True}, "b": "u8"}},
        "Nest": {"type": "list", "of": "Nest"},
    },
    "components": {
        "Rich": {"fields": {
            "resist": {"type": "map", "key": "Damage", "of": "i8"},
            "named": {"type": "map", "of": "Pair"},
            "ranked": {"type": "map", "key": "u8", "of": "text"},
            "flags": {"type": "set", "of": "Damage"}, "kin": {"type": "set", "of": "proto"},
            "effect": "Effect", "effects": {"type": "list", "of": "Effect"},
            "worn": {"type": "optional", "of": "Effect"}, "pairs": {"type": "list", "of": "Pair"},
            "hit": "dice", "mass": "Grams", "drops": "table", "lair": "level", "nest": "Nest",
            "points": {"type": "list", "of": {"type": "array", "of": "i8", "size": 2}}}},
        "unique": {"fields": {"rank": "u8"}},
        "Health": {"doc": "How hurt it is", "fields": {
            "hp": "i32", "max": {"type": "u8", "default": 10, "min": 1, "doc": "Upper bound"}}},
        "Any": {"fields": {
            "flag": "bool", "big": "u64", "real": "f32", "extra": "json", "who": "entity",
            "what": "proto", "mood": {"type": "enum", "values": ["calm", "wild"]}, "dice": DICE,
            "pair": {"type": "array", "of": "i8", "size": 2},
            "tags": {"type": "list", "of": "text"}, "rolls": {"type": "list", "of": DICE}}},
        "Brain": {"policy": "copy"},
        "Worn": {"policy": "instance"},
        'a/b~"é #': {},
    },
    "kinds": {"Creature": {"requires": ["Health"]}},
    "prototypes": {
        "rat": {"Health": {}, "Any": {"tags": ["small"]}},
        "big": {"abstract": True},
        "potion": {"abstract": True},
        "cure": {"parent": "potion"},
    },
    "tables": {"loot": {"entries": ["rat"]}},
}


def rat(**members):
    return {"prototypes": {"new": {"parent": "rat", **members}}}


def rich(**fields: object) -> dict[str, object]:
    return rat(Rich=fields)


def types(**declarations: object) -> dict[str, object]:
    return {"types": declarations}


def field(declaration):
    return {"components": {"New": {"fields": {"f": declaration}}}}


def pool(**members):
    return {"appearances": {"new": {"of": "potion", **members}}}


def level(legend):
    return {"levels": {"new": {"map": "$", "legend": legend}}}


GOOD = [
    {"$schema": "x.json", "// note": 1,
     "prototypes": {"//": 2, "new": {"$c": [], "Any": {"//": 3}}}},
    rat(mixins="big", abstract="false", kind="Creature", reset="Health", contains="cure"),
    rat(mixins=None, contains=None, Health=None, **{'a/b~"é #': {}}),
    rat(abstract=True, Health={"max": 0}),
    rat(Health={"hp": " -3 ", "max": 10.0}),
    rat(Health={"hp": {"add": "1"}, "max": {"scale": 1.5, "add": 1}}),
    rat(Any={"flag": "TRUE", "big": "18446744073709551615", "real": "-Infinity", "who": None,
             "extra": {"x": [1]}, "what": "new", "mood": "wild", "pair": [1, "2"],
             "dice": {"count": {"add": 1}}, "tags": "one", "rolls": {"count": 1}}),
    rat(Any={"tags": {"remove": "small", "append": ["a"]}, "rolls": {"append": {"sides": 6}}}),
    rat(contains=[{"proto": "cure", "count": [1, "2"], "chance": 0.5, "label": "x", "Worn": {}},
                  {"table": "loot"}]),
    {"prototypes": {"rat": {"patch": True}, "gone": {"patch": "if_present"}}},
    {"tables": {"loot": {"patch": True,
                         "entries": {"proto": "rat", "weight": 2, "depth": [1, 3]}}}},
    level({"$": ["big", "rat", {"table": "loot"}], ".": "big", " ": [None], "$note": 5}),
    pool(reveals="Name", looks={"Name": {"text": "murky"}}),
    pool(generate={"text": "{} potion", "words": 1, "syllables": ["A", "B"]}),
    field({"type": "list", "of": {"type": "proto", "of": "potion"}, "default": [], "doc": "x"}),
    {"kinds": {"New": {"requires": "Name", "doc": "x"}}},
    {"renames": {"prototypes": {"old": "rat", "cut": None}, "fields": {"Health.cur": "hp"}}},
    rich(resist={"fire": {"add": 1}, "// why": "x"}, named={"$1": {"b": 2}}, ranked={"7": "x"}),
    rich(flags={"append": "cut"}, kin="rat", drops="loot", lair=None, nest=[[], [[]]]),
    rich(effect="sleep", worn={"does": "heal", "amount": "2d6+1"}, pairs={"a": 1}, points=[1, 2]),
    rich(effect={}, worn=None, effects=["sleep", {"does": "either", "of": {"does": "blink"}}]),
    {"prototypes": {"old": {"Rich": {"effect": "blink", "resist": {"cut": 1}}},
                    "new": {"parent": "old", "reset": "Rich.flags",
                            "Rich": {"effect": {"range": {"add": 1}}, "resist": {"cut": None}}}}},
    *(rich(hit=dice) for dice in ["d8", " 1000 D 6 - 2 ", "0d0", "-7", 7, 7.0, {"add": -2}]),
    *(rich(mass=mass) for mass in ["1 kg 200 g", "-1.5kg", "2 (t)", "12", {"add": "1 g"}]),
    rat(unique={"rank": 1}),
    rat(unique=True, available=False, order=-2, secret=True, Name={"text": {"wrap": "big {}"}}),
    rat(contains={"proto": "cure", "mixins": {"proto": "big", "count": [0, 2]}, "contains": "rat",
                  "Health": {"hp": {"roll": "2d4"}, "max": {"roll": [2, 8]}}}),
    {"tables": {"new": {"all": True, "mixins": True,
                        "entries": ["big", {"nothing": True, "weight": [[1, 10], [9, 0]]}]}}},
    {"layers": {"scent": "u8"}, "legends": {"plain": {".": "big"}},
     "levels": {"cell": {"map": ".", "legends": "plain"},
                "new": {"map": "x", "legend": {"x": [{"table": "loot"}, {"map": "cell"}]}}}},
    pool(fixed={"cure": {"id": "gray", "Name": {"text": "gray"}}}),
    {"renames": {"values": {"Damage.slash": "cut"}}},
    rat(contains={"remove": [], "append": "cure"}, replace=False),
    {"when": ["absent"], "prototypes": {"rat": {"patch": True, "Health": {"hp": 1}}}},
    {"pack": {"id": "mod", "version": 1.2, "title": None, "requires": {}, "after": "other"}},
    {"tables": {"loot": {"patch": True,
                         "entries": {"remove": {"proto": "rat"}, "append": "cure"}}}},
    types(Damage={"patch": True, "values": ["acid"]}, Gone={"patch": "if_present"},
          Effect={"patch": True, "cases": {"heal": {"slow": "bool"}}}),
    {"types": {"int": "i32", "Light": {"type": "Grams", "max": "1 kg"}},
     "components": {"Health": {"patch": True, "fields": {"armour": "int"}}}},
    field({"type": "Damage", "default": "fire"}),
    field({"type": "$map", "key": "Damage", "of": {"type": "optional", "of": "dice"}}),
]

BAD = [
    {"prototype": {}},
    rat(Health={"mxa": 1}),
    rat(Helth={}),
    rat(mixin=["big"]),
    rat(Worn={}),
    rat(Health=True),
    rat(abstract="maybe"),
    *(rat(Health={"max": value}) for value in ["many", 1.5, "1.5", 256, None, {}, {"plus": 1}]),
    *(rat(Any={name: value}) for name, value in [
        ("flag", 1), ("mood", "angry"), ("who", "me"), ("what", 1), ("pair", [1]), ("tags", None),
        ("tags", [1]), ("tags", {"add": "x"}), ("dice", {"size": 1}),
        ("rolls", [{"count": {"add": 1}}])]),
    *(rat(contains=[entry]) for entry in [
        {}, 1, {"proto": "cure", "table": "loot"}, {"proto": "cure", "weight": 1},
        {"proto": "cure", "chance": 2}, {"proto": "cure", "count": [1, 2, 3]}]),
    level({"$": 5}),
    level({"$": "big", "ab": "big"}),
    pool(looks=[{"Brain": {}}]),
    pool(generate={"text": "potion", "syllables": ["A"]}),
    field("int"),
    field({"type": "list", "of": "string"}),
    field({"type": "i32", "defualt": 1}),
    {"renames": {"prototypes": {"old": 1}}},
    *(rich(**{name: value}) for name, value in [
        ("resist", {"acid": 1}), ("resist", {"cut": 128}), ("resist", None), ("resist", []),
        ("named", {"$1": 5}), ("ranked", {"x": "y"}), ("flags", ["acid"]), ("kin", [None]),
        ("effect", "heal"), ("effect", "nap"), ("effect", None), ("effect", {"does": "heal"}),
        ("effect", {"does": "sleep", "range": 1}), ("effect", {"range": 1, "amount": 2}),
        ("effect", {"does": "blink", "range": {"add": 1}}), ("worn", {"does": "nap"}),
        ("effects", [{"range": 1}]), ("effects", {"append": [{}]}),
        ("effects", [{"does": "either", "of": [{"does": "blink", "range": 256}]}]),
        ("pairs", [{"b": 1}]), ("points", [1]), ("nest", [1]), ("drops", 1), ("lair", ""),
        ("mass", "1 lb"), ("mass", "kg"), ("mass", {"scale": "2 g"})]),
    *(rich(hit=dice) for dice in ["2d", "d0", "1001d6", "2d6+", "x", 1.5, {"scale": 2}]),
    rat(Any={"real": 1e39}),
    *(field(declaration) for declaration in [
        "map", "Efect", {"type": "map"}, {"type": "i32", "values": ["a"]},
        {"type": "variant", "cases": {"a": {"b": "int"}}}, {"type": "u8", "units": {"g": 0}},
        {"type": "u8", "patch": True}]),
    rat(contains={"proto": "cure", "nothing": True}),
    rat(contains={"map": "cell"}),
    rat(order="first"),
    {"pack": {"version": "1"}},
    {"pack": {"id": "mod", "version": "one"}},
    {"appearances": {"new": {"looks": []}}},
    types(New={"values": ["a"]}),
    types(Damage={"patch": True, "type": "enum"}),
    {"components": {"Health": {"patch": True, "policy": "copy"}}},
]


def read_data(path):
    """Parses a file that may have comments and trailing commas."""
    text = path.read_text(encoding="utf-8-sig")
    for extra in (r"//[^\n]*|/\*.*?\*/", r",(?=\s*[\]}])"):
        text = re.sub(STRING + "|" + extra, lambda match: match.group(1) or "", text, flags=re.S)
    return json.loads(text)


def validator_for(*packs):
    schema = json.loads(subprocess.check_output([TOOL, "schema", *map(str, packs)]))
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema)


class Schema(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.pack = pathlib.Path(folder.name)
        (self.pack / "base.json").write_text(json.dumps(BASE))
        self.validator = validator_for(self.pack)

    def check(self, data):
        (self.pack / "more.json").write_text(json.dumps(data))
        return subprocess.run([TOOL, "check", "--strict", str(self.pack)], capture_output=True)

    def test_it_accepts_the_sample_data(self):
        validator = validator_for("data/starter", "data/mod")
        paths = list(pathlib.Path("data").rglob("*.json"))
        self.assertGreater(len(paths), 5)
        for path in paths:
            with self.subTest(path):
                validator.validate(read_data(path))

    def test_it_rejects_each_field_of_the_sample_data_misspelt(self):
        validator = validator_for("data/starter", "data/mod")
        fields = {(component, name): value
                  for path in pathlib.Path("data").rglob("*.json")
                  for prototype in read_data(path).get("prototypes", {}).values()
                  if isinstance(prototype, dict)
                  for component, edits in prototype.items()
                  if component[0].isupper() and isinstance(edits, dict)
                  for name, value in edits.items() if name[0] not in "/$"}
        self.assertGreater(len(fields), 20)
        for (component, name), value in fields.items():
            with self.subTest(f"{component}.{name}"):
                self.assertTrue(validator.is_valid(rat(**{component: {name: value}})))
                self.assertFalse(validator.is_valid(rat(**{component: {name + "x": value}})))

    def test_it_accepts_what_loads_without_a_warning(self):
        self.validator.validate(BASE)
        for data in GOOD:
            with self.subTest(data):
                result = self.check(data)
                self.assertEqual(result.returncode, 0, result.stderr)
                self.validator.validate(data)

    def test_it_rejects_errors(self):
        for data in BAD:
            with self.subTest(data):
                self.assertEqual(self.check(data).returncode, 1)
                self.assertFalse(self.validator.is_valid(data))

    def test_it_lets_an_editor_take_comments_and_trailing_commas(self) -> None:
        self.assertIs(self.validator.schema["allowComments"], True)
        self.assertIs(self.validator.schema["allowTrailingCommas"], True)

    def test_it_grows_in_step_with_types_that_hold_one_another(self) -> None:
        def size_with(count: int) -> int:
            ring = {f"T{i}": {"type": "variant", "cases": {
                case: {"more": {"type": "list", "of": f"T{i % 4}" if i >= 4 else f"T{(i + 1) % 4}"}}
                for case in "abc"}} for i in range(count)}
            fields = {name.lower(): name for name in ring}
            self.assertEqual(self.check({"types": ring, "components": {"New": {"fields": fields}}})
                             .returncode, 0)
            return len(json.dumps(validator_for(self.pack).schema))

        self.assertLess(size_with(40) - size_with(4), 36 * 6000)

    def test_it_offers_docs_defaults_and_ids(self):
        definitions = self.validator.schema["definitions"]
        target = definitions["prototype"]["properties"]["Health"]["$ref"]
        health = definitions[target.split("/")[-1]]
        self.assertEqual(health["description"], "How hurt it is")
        self.assertEqual(health["properties"]["max"]["description"], "u8, at least 1. Upper bound")
        self.assertEqual(health["properties"]["max"]["default"], 10)
        self.assertEqual(definitions["prototypeId"]["examples"], ["big", "cure", "potion", "rat"])
        self.assertEqual(definitions["kindName"]["examples"], ["Creature"])
        self.assertEqual(definitions["tableId"]["examples"], ["loot"])


unittest.main()
