"""Compares a pack with what Graphviz drew of it: test_graphviz.py PACK DRAWING"""
import json
import sys
from pathlib import Path

pack, drawing = (json.loads(Path(path).read_text(encoding="utf-8")) for path in sys.argv[1:])
prototypes = pack["prototypes"]

shown: list[str] = ["".join(step.get("text", "") for step in node["_ldraw_"])
                    for node in drawing["objects"]]
assert sorted(shown) == sorted(prototypes), shown

drawn = {(shown[edge["tail"]], shown[edge["head"]]) for edge in drawing["edges"]}
wanted = {(source, name) for name, keys in prototypes.items()
          for source in [keys.get("parent"), *keys.get("mixins", [])] if source}
assert drawn == wanted, drawn
