#!/bin/sh
# Graphviz draws each prototype of `tree --dot` once, under its own id, however that is spelt.
. tests/package/common.sh

command -v dot >/dev/null || skip "Graphviz is not installed"

cat >"$scratch/odd.json" <<'EOF'
{"prototypes": {"%": {}, "%3": {"parent": "%"}, "%ration": {"parent": "%3"}, "\\%3": {"parent": "%3"},
  "5%": {"mixins": ["%"]}, "node": {}, "\\N": {}, "&lt;": {}, "<b>": {}, "a:n": {}, "a\"];\\": {}}}
EOF
"$build/kindred" tree "$scratch/odd.json" --dot | dot -Tjson >"$scratch/drawn.json"
"${PYTHON:-python3}" tests/cli/test_graphviz.py "$scratch/odd.json" "$scratch/drawn.json"
