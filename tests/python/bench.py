"""Times the package: `make python ARGS=bench`. Each figure is the best of many, in CPU time."""
import json
import time
import timeit

import kindred

TAGS = {"type": "set", "of": "text", "default": ["small", "quick", "furry"]}
DATA = {"components": {"Health": {"fields": {"hp": "i32", "speed": "f32", "tags": TAGS}},
                       "Flying": {}},
        "prototypes": {"rat": {"Name": {"text": "rat"}, "Health": {"hp": 5}},
                       "bat": {"parent": "rat", "Flying": {}}}}

world = kindred.World()
world.load_packs(kindred.Source("bench.json", json.dumps(DATA)))
entities = [world.spawn("rat" if i % 10 else "bat") for i in range(10_000)]
entity = entities[5_000]
health, name = entity["Health"], entity["Name"]
assert len(world.select("Flying")) == 1_000


def show(what: str, statement: str, number: int) -> None:
    times = timeit.repeat(statement, timer=time.process_time, number=number, repeat=30,
                          globals=globals())
    print(f"{what:40}{statement:48}{min(times) / number * 1e9:10,.0f} ns")


show("read an integer field", "health.hp", 20_000)
show("find the component, and read one", 'entity["Health"].hp', 20_000)
show("read a real field", "health.speed", 20_000)
show("read a text field", "name.text", 20_000)
show("read a set of three", "health.tags", 500)
show("add to it, and take away", 'health.tags.add("a"); health.tags.remove("a")', 100)
show("write an integer field", "health.hp = 3", 5_000)
show("find 1,000 of 10,000 entities", 'world.select("Flying")', 100)
show("loop over them", 'for _ in world.each("Flying"): pass', 20)
