"""Worlds, entities, prototypes, places, saves and hooks."""
import copy
import gc
import weakref
from pathlib import Path
from typing import Any

import pytest
from conftest import pack

import kindred
from kindred import Entity, Error, Missing, Record, SavedWorld, Source, Visit, World

STARTER = Path(__file__).parents[2] / "data/starter"


def test_an_error_in_data_has_its_file_and_line(world: World, tmp_path: Path) -> None:
    bad = tmp_path / "bad.json"
    bad.write_text('{"prototypes": {\n  "a": {"Nmae": {}},\n  "b": {"parent": "zzz"}}}')
    with pytest.raises(Error, match='did you mean "Name"') as caught:
        world.load_packs(bad)
    error = caught.value
    assert (error.status, error.file, error.line, error.column) == ("data", str(bad), 2, 9)
    assert [each.line for each in error.diagnostics] == [2, 3] and "goblin" in world.prototypes
    with pytest.raises(Missing):
        world.load(tmp_path / "none.json")


def test_warnings_are_listed_and_fail_a_strict_load(world: World) -> None:
    sloppy = Source("sloppy.json", '{"prototypes": {"a": {"name": {"text": "a"}}}}')
    with pytest.raises(Error, match="strict"):
        world.load_packs(sloppy, strict=True)
    world.load_packs(sloppy)
    assert [(each.file, each.line) for each in world.warnings] == [("sloppy.json", 1)]


def test_a_wrong_argument_is_named(world: World, tmp_path: Path) -> None:
    wrong: Any = "game.json"
    for use, words in [(lambda: World(wrong), "seed"), (lambda: world.restore(wrong), "copy"),
                       (lambda: world.spawn("bat", (1, 2)), "level, x, y")]:
        with pytest.raises(TypeError, match=words):
            use()
    with pytest.raises(Error, match="0 to 99"):
        world.save(tmp_path / "game.json", backups=-1)
    assert World(seed=-1).seed == 2**64 - 1


def test_what_dumps_gives_is_taken_back(world: World) -> None:
    bat = world.spawn("bat")
    saved = world.dumps()
    assert world.import_(bat.dumps()).name == "bat" and len(world) == 2
    world.load(saved)
    assert len(world) == 1 and kindred.peek(saved).packs == {"base": "1.2"}


def test_control_characters_are_escaped_in_messages(world: World) -> None:
    odd, thing = "é\x1b[2J\n", world.spawn("thing")
    thing.rename(odd)
    assert thing.name == odd and repr(thing) == r"<Entity @1 é\x1b[2J\n>"
    assert repr(world.prototypes.new(odd)).isprintable()
    for use in (lambda: world.spawn(odd + "s"), lambda: world.labels[odd], lambda: thing[odd],
                lambda: thing["Flying"], lambda: setattr(thing["Plain"], "damage", odd),
                lambda: setattr(thing["Plain"], "loot", odd)):
        with pytest.raises(Error) as caught:
            use()
        assert str(caught.value).isprintable()


def test_nothing_reaches_a_destroyed_entity_or_a_closed_world(world: World) -> None:
    gone, kept = world.spawn("goblin"), world.spawn("thing")
    health, plain, flags = gone["Health"], kept["Plain"], kept["Boxes"].flags
    gone.destroy()
    world.spawn("goblin")
    with pytest.raises(Error, match="gone"):
        health.hp
    assert not gone.alive and "Health" not in gone
    world.close()
    for use in (lambda: plain.small, lambda: plain.real, lambda: plain.text, lambda: kept.name,
                lambda: kept["Plain"], lambda: "Plain" in kept, lambda: flags.add("x"),
                lambda: setattr(plain, "small", 1), lambda: len(world), world.create):
        with pytest.raises(Error, match="closed"):
            use()


def test_a_world_lives_while_anything_from_it_does(data: dict[str, Any]) -> None:
    world = World()
    world.load_packs(pack(data))
    world.watch("Flying", gained=print)
    health, watcher = world.spawn("goblin")["Health"], weakref.ref(world)
    del world
    gc.collect()
    assert health.hp == 10
    del health
    gc.collect()
    assert watcher() is None


def test_loops_meet_terms_and_skip_the_destroyed(world: World) -> None:
    goblin, bat, other, thing = map(world.spawn, ["goblin", "bat", "bat", "thing"])
    assert world.select("Creature", "!Flying") == [goblin] and len(world) == 4
    seen = []
    for entity in world:
        seen.append(entity)
        if entity == bat:
            other.destroy()
            world.spawn("bat")
    assert seen == [goblin, bat, thing] and world.find(thing.uid) == thing


def test_handles_of_the_dead_do_not_pile_up(world: World) -> None:
    for _ in range(5000):
        world.create().destroy()
    assert len(world._entities) < 1100


def test_prototypes_are_made_and_edited(world: World) -> None:
    chief = world.prototypes.new("chief", "goblin", {"Health": {"max": 30}})
    entity, goblin = world.spawn(chief), world.prototypes["goblin"]
    goblin["Health"].hp = 12
    chief.edit("Health.max", {"add": 1})
    goblin.rename("hobgoblin")
    assert (entity.name, entity.kind) == ("hobgoblin", "Creature")
    assert entity["Health"] == {"hp": 12, "max": 31}
    assert chief.parent == goblin and chief.is_a("goblin") and entity.parent == chief
    with pytest.raises(Error, match="requires Health"):
        world.prototypes.new("ghost", kind="Creature")
    with pytest.raises(Error) as caught:
        goblin.set_parent(chief)
    assert caught.value.status == "cycle"
    entity.set_parent("bat")
    assert "Flying" in entity and entity.clone().equals(entity)
    assert list(world.prototypes) == ["bat", "chief", "floor", "goblin", "huge", "thing", "wall"]


def test_entities_move_among_holders_and_cells(world: World) -> None:
    den = world.level_from("den")
    goblin, = den.at(1, 1)
    thing = world.spawn("thing", at=goblin)
    assert (goblin.place, thing.place, goblin.contents) == ((den, 1, 1), goblin, [thing])
    thing.place = den, 0, 0
    assert den.at(0, 0, 3, 2) == [thing, goblin]
    with pytest.raises(Error):
        thing.place = den, 3, 0
    cave = world.new_level(5, 4, "floor")
    cave.stamp("den", 2, 2)
    cave.set_terrain(0, 0, "wall")
    cave.set_cell_bits(1, 0, 6)
    assert cave.terrain(0, 0) == cave.terrain(2, 2) == world.prototypes["wall"]
    assert (cave.size, cave.cell_bits(1, 0)) == ((5, 4), 6)
    assert [world.roll("pests", at=(cave, 1, 1))] == cave.at(1, 1)


def test_a_save_keeps_handles_labels_and_streams(world: World, tmp_path: Path) -> None:
    hero = world.labels["hero"] = world.spawn("goblin")
    world.set_summary({"depth": 3})
    world.save(tmp_path / "game.json", backups=0)
    rolls = [world.roll_dice("fight", "3d100+1") for _ in range(4)]
    del world.labels["hero"]
    hero.destroy()
    world.load(tmp_path / "game.json")
    assert hero.alive and dict(world.labels) == {"hero": hero} and world.seed == 7
    assert [world.roll_dice("fight", "3d100+1") for _ in range(4)] == rolls
    info = kindred.peek(tmp_path / "game.json")
    assert (info.packs, info.summary) == ({"base": "1.2"}, {"depth": 3})


def test_a_migration_reads_what_was_dropped(world: World, data: dict[str, Any]) -> None:
    world.spawn("goblin")["Health"].max = 44
    save, kept = Source("old", world.dumps()), []
    data["components"]["Health"]["fields"] = {"hp": "i32"}
    data["prototypes"]["goblin"]["Health"] = {}

    def migrate(new: World, saved: SavedWorld) -> None:
        kept.append(saved)
        for entity in new.each("Health"):
            entity["Health"].hp = saved.field(entity, "Health.max")

    with World(game_version=2, migrate=migrate) as new:
        new.load(save, pack(data))
        entity, = new
        assert entity["Health"] == {"hp": 44}
        with pytest.raises(Error, match="over"):
            kept[0].field(entity, "Health.max")
    with World(game_version=2, migrate=lambda *_: 1 / 0) as new:
        with pytest.raises(ZeroDivisionError):
            new.load(save)
        assert len(new) == 0


def test_hooks_hear_of_changes_through_a_reload(world: World, data: dict[str, Any]) -> None:
    heard: list[Any] = []
    world.watch("Health", gained=lambda e: heard.append("gained"),
                changed=lambda e: heard.append(e["Health"].hp), lost=lambda e, v: heard.append(v))
    goblin = world.spawn("goblin")
    data["components"] = {"Armour": {}, **data["components"]}
    data["prototypes"]["goblin"]["Health"]["hp"] = 9
    world.load_packs(pack(data))
    goblin["Health"].hp = 1
    goblin.destroy()
    world.watch("Health")
    world.spawn("goblin")
    assert heard == ["gained", 9, 1, Record(hp=1, max=10)]


def test_an_exception_in_a_hook_comes_out_of_the_call(world: World) -> None:
    world.watch("Flying", gained=lambda entity: world.close())
    with pytest.raises(Error, match="inside a hook"):
        world.spawn("bat")
    assert len(world.select("Flying")) == 1 and world.spawn("goblin").alive


def test_an_update_visits_holders_first_and_stops_at_an_exception(world: World) -> None:
    bag = world.create()
    box = world.spawn("thing", at=bag)
    world.spawn("thing", at=box)
    seen = []

    def visit(entity: Entity) -> Visit | None:
        seen.append(entity)
        return Visit.SKIP_CONTENTS if entity == box else None

    world.update(visit)
    assert seen == [bag, box]
    with pytest.raises(Missing):
        world.update(lambda entity: visit(entity) or entity["Flying"], bag)
    assert seen == [bag, box, bag]


def test_potions_are_called_and_identified() -> None:
    with World(seed=1) as world:
        world.load_packs(STARTER)
        potion = next(each for each in world.prototypes.values() if each.unknown)
        potion.nickname = "nasty"
        assert (potion.name, potion.nickname) == (potion.look_name, "nasty")
        assert potion.true_field("Name.text") == potion.true_name != potion.name
        potion.identify()
        assert potion.name != potion.look_name and world.discoveries == [potion]
        potion.forget()
        assert potion.unknown
        for proto in world.prototypes.values():
            assert all(repr(proto[name]).startswith(name) for name in proto)


def test_a_mixin_comes_off_cleanly(world: World) -> None:
    goblin = world.spawn("goblin")
    ring = world.spawn("thing", at=goblin)
    goblin.mix("huge", ring)
    goblin["Health"].hp -= 1
    goblin["Health"].hp -= 2
    assert (goblin["Health"].hp, goblin.bare("Health").max, goblin.name) == (17, 10, "goblin")
    assert goblin.mixins == [(world.prototypes["huge"], ring)] and goblin.bare("Flying") is None
    goblin.reveal()
    assert goblin.revealed and goblin.name == "huge goblin" and goblin.parent.id == "goblin"
    with pytest.raises(Missing):
        goblin.unmix("huge")
    goblin.unmix("huge", ring)
    assert (goblin["Health"].hp, goblin.name, goblin.mixins) == (7, "goblin", [])


def test_tables_give_what_is_available(world: World) -> None:
    bat = world.prototypes["bat"]
    assert world.pick("pests") == [bat] and len(world) == 0
    assert world.pick("pests", where=lambda proto: "Flying" not in proto) == []
    bat.available = False
    assert not bat.available and world.roll("pests") is None


def test_a_stream_is_chosen_and_forgotten(world: World, data: dict[str, Any]) -> None:
    data["tables"]["pests"]["entries"] += [{"proto": "goblin"}, {"proto": "thing"}]
    world.load_packs(pack(data))
    world.use_stream("floor 3")
    first = [world.pick("pests") for _ in range(20)]
    world.forget_stream("floor 3")
    assert [world.pick("pests") for _ in range(20)] == first


def test_moves_are_heard_and_comparisons_leave_components_out(world: World) -> None:
    heard = []
    cave, a, b = world.new_level(2, 3), world.spawn("goblin"), world.spawn("goblin")
    a["Health"].hp = 1
    assert not a.equals(b) and a.equals(b, "Health")
    cave.stamp("den", 0, 0, turns=1)
    world.watch_moves(lambda *move: heard.append(move))
    a.place = cave, 1, 2
    a.place = b
    world.watch_moves(None)
    a.place = None
    assert heard == [(a, None, (cave, 1, 2)), (a, (cave, 1, 2), b)]


def test_a_world_is_copied_and_restored(world: World) -> None:
    goblin = world.spawn("goblin")
    health, before = goblin["Health"], copy.copy(world)
    health.hp = 1
    assert before.find(goblin.uid)["Health"].hp == 10
    goblin.destroy()
    world.restore(before)
    before.close()
    assert health.hp == 10


def test_a_level_sleeps_through_a_save_folder_and_travels(world: World, tmp_path: Path) -> None:
    den = world.level_from("den")
    goblin, = den.at(1, 1)
    with den.bits_grid(), pytest.raises(Error, match="view"):
        den.sleep()
    den.sleep()
    world.save(tmp_path / "game", folder=True)
    world.load(tmp_path / "game")
    assert den.asleep and not goblin.alive and (tmp_path / "game/save.json").exists()
    den.wake()
    goblin["Health"].hp = 3
    goblin.export(tmp_path / "bones.json")
    ghost = world.import_(tmp_path / "bones.json", at=(den, 0, 0))
    assert den.at(0, 0) == [ghost] != [goblin] and ghost["Health"].hp == 3


@pytest.mark.parametrize("compress", [False, True])
def test_an_export_travels_in_memory(world: World, tmp_path: Path, compress: bool) -> None:
    goblin = world.spawn("goblin")
    world.spawn("bat", at=goblin)["Health"].hp = 3
    bones = goblin.dumps(compress=compress)
    goblin.export(tmp_path / "bones", compress=compress)
    assert bones == (tmp_path / "bones").read_bytes() and bones.startswith(b"{") != compress
    with copy.copy(world) as other:
        ghost = other.import_(Source("bones", bones))
        assert len(other) == 4 and ghost.contents[0]["Health"].hp == 3


def test_an_entity_lists_what_it_has_removed(world: World) -> None:
    bat = world.spawn("bat")
    del bat["Flying"]
    assert bat.removed == ["Flying"]
    bat.revert("Flying")
    assert bat.removed == []


def test_a_field_is_given_as_json_gives_it(world: World) -> None:
    thing = world.spawn("thing")
    thing["Boxes"].flags = {"b", "a"}
    assert thing.field("Boxes.flags") == ["a", "b"]
    assert world.prototypes["bat"].field("Health") == {"hp": 10, "max": 10}
    with pytest.raises(KeyError):
        thing.field("Health")
    with pytest.raises(Error, match="did you mean"):
        thing.field("Helth")


def test_policies_are_listed(world: World, data: dict[str, Any]) -> None:
    data["components"]["Flying"]["policy"] = "copy"
    world.load_packs(pack(data))
    assert (world.policies["Flying"], world.policies["Health"]) == ("copy", "inherit")
