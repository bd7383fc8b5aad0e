"""A level's grids as buffers, which must never outlast their memory."""
import gc
from typing import Any

import numpy
import pytest
from conftest import pack

from kindred import Error, Missing, Source, World


def test_numpy_reads_and_writes_the_grids_in_place(world: World) -> None:
    den = world.level_from("den")
    heat = numpy.asarray(den.layer("heat"))
    assert (heat.shape, heat.dtype) == ((2, 3), numpy.float32)
    heat[1, 2] = 0.5
    den.bits_grid()[1, 0] = 5
    walls = numpy.asarray(den.terrain_grid()) == world.prototypes["wall"].number
    assert walls.tolist() == [[True] * 3, [True, False, True]] and den.cell_bits(0, 1) == 5
    assert den.terrain_grid().readonly and sorted(world.layers) == ["heat", "scent", "seen"]
    del heat
    world.load(Source("save", world.dumps()))
    assert den.layer("heat")[1, 2] == 0.5


def test_only_a_level_has_grids(world: World) -> None:
    with pytest.raises(Missing, match='did you mean "scent"'):
        world.level_from("den").layer("sent")
    for use in world.create().bits_grid, lambda: world.create().layer("scent"):
        with pytest.raises(Error, match="level"):
            use()


def test_what_would_free_a_viewed_layer_is_refused(world: World, data: dict[str, Any]) -> None:
    dungeon, den, other = world.create(), world.level_from("den"), world.level_from("den")
    den.place = dungeon
    row = numpy.asarray(den.layer("scent"))[1]
    save = Source("save", world.dumps())
    for use in (den.destroy, dungeon.destroy, lambda: world.load(save),
                lambda: world.load_packs(pack(data))):
        with pytest.raises(Error, match="view") as caught:
            use()
        assert caught.value.status == "busy"
    other.destroy()
    del row
    dungeon.destroy()
    assert len(world) == 0


def test_a_view_outlasts_its_world(data: dict[str, Any]) -> None:
    with World() as world:
        world.load_packs(pack(data))
        scent = numpy.asarray(world.new_level(2000, 2000).layer("scent"))
    del world
    gc.collect()
    scent += 1
    assert scent.sum() == 2000 * 2000
