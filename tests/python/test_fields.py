"""Components and their fields, of every type."""
import copy
import math
from typing import Any

import pytest
from conftest import pack

from kindred import Dice, Error, Missing, Record, Source, World

ROUND_TRIPS = [
    ("Plain.flag", True), ("Plain.small", 255), ("Plain.wide", -2**63), ("Plain.huge", 2**64 - 1),
    ("Plain.real", 0.1), ("Plain.real", math.inf), ("Plain.text", "snow ☃"),
    ("Plain.free", {"a": [1, 1e-7, 2.0, None, "☃\n\x7f"]}), ("Plain.free", None),
    ("Plain.damage", "cold"), ("Plain.dice", Dice(2, 6, -1)), ("Plain.loot", "pests"),
    ("Plain.lair", "den"), ("Plain.lair", None), ("Plain.pair", [-1, 2]),
    ("Plain.spot", Record(x=1, y=2)), ("Boxes.resist", {"fire": 50, "cut": -1}),
    ("Boxes.flags", {"b", "a"}), ("Boxes.notes", {"": ["x"], "]": []}), ("Boxes.worn", None),
    ("Boxes.worn", Record(does="blink", range=2)),
    ("Boxes.effects", [Record(does="either", of=[Record(does="heal", amount=Dice(1, 8))])]),
]


@pytest.mark.parametrize("path, value", ROUND_TRIPS)
def test_a_value_returns_as_written_and_survives_a_save(world: World, path: str,
                                                        value: Any) -> None:
    thing, (component, field) = world.spawn("thing"), path.split(".")
    setattr(thing[component], field, value)
    assert getattr(thing[component], field) == value
    world.load(Source("save", world.dumps()))
    assert thing[path] == value


@pytest.mark.parametrize("path, value, words", [
    ("Plain.small", 256, "Plain.small"), ("Plain.small", 1.5, "wanted u8"),
    ("Plain.wide", 2**63, "wanted i64"), ("Plain.flag", "no", "wanted bool"),
    ("Plain.text", 3, "wanted text"), ("Plain.text", "a\0b", "wanted text"),
    ("Plain.damage", "fier", 'did you mean "fire"'), ("Plain.dice", "2d", "wanted dice"),
    ("Plain.dice", Dice(10**6, 6), "Plain.dice"), ("Plain.loot", "nope", "no table"),
    ("Plain.pair", [1], "wanted 2 elements"), ("Plain.spot", {"z": 1}, 'no field "z"'),
    ("Plain.target", 5, "wanted entity"), ("Plain.breed", "gobiln", 'did you mean "goblin"'),
    ("Boxes.flags", "abc", "wanted set"), ("Boxes.resist", ["fire"], "wanted map"),
    ("Plain.small", 2.0, "round it"), ("Plain.small", {"add": 1}, r"edit\(\) takes"),
    ("Plain.spot", True, "a dict of its fields"),
    ("Boxes.effects", [{"range": 1}], "name a case"), ("Boxes.worn", "heal", "required"),
])
def test_a_bad_value_is_refused_and_changes_nothing(world: World, path: str, value: Any,
                                                    words: str) -> None:
    thing, (component, field) = world.spawn("thing"), path.split(".")
    before = world.dumps()
    with pytest.raises(Error, match=words):
        setattr(thing[component], field, value)
    assert world.dumps() == before


def test_a_read_never_copies_and_a_write_does(world: World) -> None:
    a, b = world.spawn("goblin"), world.spawn("goblin")
    assert a["Health"].hp == 10 and not a.owns("Health")
    a["Health"].hp -= 3
    assert (a["Health"].hp, b["Health"].hp, a.owns("Health")) == (7, 10, True)
    with pytest.raises(Error, match="at least 0"):
        a["Health"].max = -1
    a.revert("Health")
    assert vars(a["Health"]) == {"hp": 10, "max": 10}
    assert repr(a["Health"]) == "Health(hp=10, max=10)"


def test_components_are_added_listed_and_removed(world: World) -> None:
    goblin, other = world.spawn("goblin"), world.create()
    goblin["Flying"] = {}
    other["Health"] = goblin["Health"]
    assert set(goblin) == {"Name", "Health", "Flying"} and other["Health"] == goblin["Health"]
    del goblin["Flying"]
    assert "Flying" not in goblin and goblin.get("Flying") is None
    with pytest.raises(Error, match="requires Health") as caught:
        del goblin["Health"]
    assert caught.value.status == "kind"


def test_a_mistyped_name_differs_from_an_absent_one(world: World) -> None:
    goblin = world.spawn("goblin")
    with pytest.raises(Missing, match="has no Flying"):
        goblin["Flying"]
    for use in goblin.__contains__, goblin.get, world.select:
        with pytest.raises(Error, match='did you mean "Flying"') as caught:
            use("Flyng")
        assert not isinstance(caught.value, KeyError)
    with pytest.raises(AttributeError):
        goblin["Health"].ph = 1


def test_a_field_that_is_absent_is_missing(world: World) -> None:
    goblin = world.spawn("goblin")
    for field in goblin.field, world.prototypes["goblin"].field, world.prototypes["bat"].true_field:
        with pytest.raises(Missing, match="has no Plain"):
            field("Plain")
    for ask in goblin.owns, goblin.bare:
        with pytest.raises(Error, match="whole component"):
            ask("Health.hp")
    goblin.destroy()
    with pytest.raises(Error, match="gone"):
        goblin.field("Health")


@pytest.mark.parametrize("text", ["2D6 + 1", " d8 ", "3 d 4-2", "- 3", "+3", "7"])
def test_dice_are_spelt_as_in_data(world: World, text: str) -> None:
    assigned, edited = world.spawn("thing"), world.spawn("thing")
    assigned["Plain"].dice = text
    edited.edit("Plain.dice", text)
    assert assigned["Plain"].dice == edited["Plain"].dice != Dice(0, 0)
    assert world.roll_dice("combat", 7) == 7


def test_an_edit_takes_the_values_that_fields_give(world: World) -> None:
    thing, goblin, bat = world.spawn("thing"), world.spawn("goblin"), world.prototypes["bat"]
    thing.edit("Plain", {"dice": Dice(2, 6), "target": goblin, "breed": bat})
    thing.edit("Boxes.flags", {"append": {"wet"}})
    thing.edit("Boxes.effects", {"append": [Record(does="heal", amount=Dice(1, 4))]})
    plain, boxes = thing["Plain"], thing["Boxes"]
    assert (plain.dice, plain.target, plain.breed) == (Dice(2, 6), goblin, bat)
    assert boxes.flags == {"wet"} and boxes.effects[0].amount == Dice(1, 4)
    bat.edit("Health", goblin["Health"])
    assert bat["Health"] == goblin["Health"]


def test_references_are_handles(world: World) -> None:
    thing, goblin = world.spawn("thing"), world.spawn("goblin")
    plain = thing["Plain"]
    assert plain.target is None and plain.breed is None
    plain.target, plain.breed = goblin, "bat"
    assert (plain.target, plain.breed) == (goblin, world.prototypes["bat"])
    assert goblin.referrers() == [(thing, "Plain.target")]
    with World() as other, pytest.raises(Error, match="another world"):
        plain.target = other.create()


def test_a_change_to_a_container_reaches_the_field(world: World) -> None:
    thing = world.spawn("thing")
    boxes = thing["Boxes"]
    boxes.resist["fire"] = 50
    boxes.flags |= {"hot"}
    boxes.flags.add("red")
    boxes.effects.append("blink")
    boxes.effects[0].range += 1
    boxes.notes.setdefault("old", []).append("torn")
    thing["Plain"].spot.x = 4
    thing["Plain"].pair[1] = 9
    assert vars(boxes) == {"resist": {"fire": 50}, "flags": {"hot", "red"}, "worn": None,
                           "effects": [Record(does="blink", range=6)], "notes": {"old": ["torn"]}}
    assert (thing["Plain.spot.x"], thing["Plain.pair[1]"]) == (4, 9)
    assert boxes.resist.pop("fire") == 50 and "Boxes.resist[fire]" not in thing
    assert world.prototypes["thing"]["Boxes"].flags == set()


def test_a_new_tag_alone_says_how_to_change_the_case(world: World) -> None:
    boxes = world.spawn("thing")["Boxes"]
    boxes.worn = "blink"
    with pytest.raises(Error, match='"sleep" has no field "range".*assign the whole value'):
        boxes.worn.does = "sleep"


def test_an_old_container_loses_no_later_change_and_a_copy_is_plain(world: World) -> None:
    boxes = world.spawn("thing")["Boxes"]
    old = boxes.resist
    boxes.resist = {"cut": 1}
    old["cold"] = 2
    assert old == boxes.resist == {"cut": 1, "cold": 2}
    with pytest.raises(Error):
        old["wet"] = 3
    copy.copy(old).clear()
    boxes.effects = ["blink"]
    copy.deepcopy(boxes.effects)[0].range = 1
    assert len(old) == len(boxes.resist) == 2 and boxes.effects[0].range == 5


def test_paths_reach_inside(world: World) -> None:
    thing = world.spawn("thing")
    thing["Boxes.resist[cold]"] = 3
    thing["Boxes.effects"] = [{"does": "heal", "amount": "2d4"}]
    thing.edit("Boxes.effects[0].amount", {"add": 1})
    assert str(thing["Boxes.effects[0].amount"]) == "2d4+1" and thing["Boxes.resist[cold]"] == 3
    assert thing.get("Boxes.effects[0].range") is None and "Boxes.effects[1]" not in thing


def test_an_object_from_before_a_reload_reads_the_new_type(world: World,
                                                           data: dict[str, Any]) -> None:
    health, plain = world.spawn("goblin")["Health"], world.spawn("thing")["Plain"]
    old_type = world.types["Effect"]
    assert (health.hp, plain.small) == (10, 0)
    data["components"]["Health"]["fields"] = {"armour": "i64", "hp": "f64"}
    data["prototypes"]["goblin"]["Health"] = {"hp": 2.5}
    data["components"]["Plain"]["fields"]["small"] = "bool"
    world.load_packs(pack(data))
    assert health.hp == 2.5 and plain.small is False
    with pytest.raises(Error, match='no field "max"'):
        health.max
    with pytest.raises(Error, match="before a load"):
        old_type.members


def test_types_describe_themselves(world: World) -> None:
    most = world.components["Health"].members["max"]
    assert most.type and (most.offset, most.type.min, most.type.doc) == (4, 0, "at most")
    assert list(world.types["Damage"].members) == ["cut", "fire", "cold"]
    assert world.types["Effect"].default == Record(does="sleep")
    assert (world.kinds, world.tables) == ({"Creature": ["Health"]}, ["pests"])
    assert (world.maps, world.packs) == ({"den": (3, 2)}, {"base": "1.2"})
