#!/bin/sh
# Usage: demo.sh KINDRED
# A demonstration of the tool, from the project's root. Each run starts saves/demo.json anew.
set -eu

tool=${1:?usage: demo.sh KINDRED}
save=saves/demo.json

say() {
    printf '\n# %s\n' "$*"
}

# Prints a command as it would be typed.
announce() {
    printf '$ kindred'
    for word in "$@"; do
        case $word in
        *' '*) printf " '%s'" "$word" ;;
        *) printf ' %s' "$word" ;;
        esac
    done
    echo
}

kindred() {
    announce "$@"
    command "$tool" "$@"
}

# kindred(), keeping the @UID that it prints as $made.
kindred_making() {
    announce "$@"
    made=$(command "$tool" "$@")
    echo "$made"
}

mkdir -p saves

say "Check the starter pack, and build a world with one of its levels."
kindred check data/starter
kindred_making new data/starter -o "$save" --level cellar --seed 7
kindred show "$save" "$made"

say "Fill a crate with potions. The player does not know yet what they are."
kindred_making spawn "$save" crate
crate=$made
kindred spawn "$save" potion_poison --count 2 --in "$crate"
kindred_making spawn "$save" potion_healing --in "$crate"
potion=$made
kindred show "$save" "$potion"

say "Identify one: it gets its true name, and keeps its colour."
kindred identify "$save" "$potion"
kindred show "$save" "$potion"

say "Rename a prototype: that renames every potion of its kind."
kindred rename "$save" potion_poison "vial of nightshade"

say "Load the save once more, and look in the crate."
kindred verify "$save"
kindred show "$save" "$crate"

say "The world is in $save. Next, try: $tool inspect $save"
