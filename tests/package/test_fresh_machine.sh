#!/bin/sh
# On a machine that lacks the libraries, `make` only names them, and `make demo` installs them and
# goes on in the same run. Mock commands hide the libraries until they are "installed".
. tests/package/common.sh

unpack_dist "$scratch/kindred"
cd "$scratch/kindred"

mock pkg-config "
case \"\$*\" in
*ncursesw*) exit 1 ;;
*libcjson* | *libxxhash*) [ -f '$scratch/installed' ] || exit 1 ;;
esac
exec '$(command -v pkg-config)' \"\$@\""
mock apt-get "[ \"\$1\" != install ] || echo \"\$*\" >'$scratch/installed'"
mock id 'echo 1000'
mock sudo 'exec "$@"'
PATH=$scratch/bin:$PATH
log=$scratch/log

for goal in all install 'demo PRINT_ONLY=1'; do
    # shellcheck disable=SC2086 # a goal may be two words
    ! plain_make $goal PREFIX="$scratch/prefix" >"$log" 2>&1 || fail "make $goal succeeded"
    contains "$log" 'cJSON xxHash'
    contains "$log" 'libcjson-dev libxxhash-dev'
    [ ! -e "$scratch/installed" ] || fail "make $goal installed packages"
done

plain_make demo >"$log" 2>&1 || fail "make demo failed: $(cat "$log")"
contains "$log" 'apt-get install'
contains "$scratch/installed" 'libcjson-dev libxxhash-dev'
build/kindred verify saves/demo.json >/dev/null

# Without ncursesw the rest is still built, and the user is told.
contains "$log" 'ncursesw is missing'
plain_make >"$log" 2>&1 || fail "make failed: $(cat "$log")"
[ -f build/libkindred.a ] && [ ! -e build/delve ] || fail "wrong products: $(ls build)"

# A file is compiled again when the flags change, and only then.
object=build/obj/src/base/heap.o
plain_make $object >"$log"
lacks "$log" heap.c
plain_make $object CPPFLAGS=-DCHANGED V=1 >"$log"
contains "$log" -DCHANGED
lacks "$log" -Werror
