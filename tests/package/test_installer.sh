#!/bin/sh
# The installer gives the right command for each package manager, and runs none when it is told only
# to print. It sees no commands but the mocks, so everything seems to be missing.
. tests/package/common.sh

shell=$(command -v sh)
log=$scratch/log

# installer MANAGER USER_ID ARGUMENTS... leaves the output in $log, and its status in $status.
installer() {
    rm -rf "${scratch:?}/bin" "$scratch/ran"
    mock "$1" "[ \"\$1\" = -Si ] || [ \"\$1\" = --prefix ] || echo \"\$*\" >>'$scratch/ran'"
    mock id "echo $2"
    mock sudo 'exec "$@"'
    mock env 'shift; exec "$@"'
    mock getconf 'echo glibc'
    shift 2
    status=0
    env -i PATH="$scratch/bin" "$shell" src/build/deps.sh "$@" >"$log" 2>&1 || status=$?
}

prints() {
    manager=$1 command=$2
    shift 2
    installer "$manager" 1000 print test
    [ $status -eq 1 ] || fail "$manager: status $status: $(cat "$log")"
    [ ! -e "$scratch/ran" ] || fail "$manager ran: $(cat "$scratch/ran")"
    line=$(grep "^$command " "$log") || fail "no \"$command\" in: $(cat "$log")"
    for package in "$@" tmux cmake; do
        case "$line " in *" $package "*) ;; *) fail "no $package in: $line" ;; esac
    done
}

prints apt-get 'sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y' \
    pkg-config libcjson-dev libxxhash-dev libncurses-dev check g++ python3-jsonschema locales
prints dnf 'sudo dnf install -y' \
    cjson-devel xxhash-devel ncurses-devel check-devel gcc-c++ glibc-locale-source
prints pacman 'sudo pacman -S --needed' cjson xxhash ncurses check python-jsonschema
prints apk 'sudo apk add' musl-dev cjson-dev xxhash-dev ncurses-dev check-dev py3-jsonschema
prints brew 'brew install' pkgconf cjson xxhash ncurses check python
contains "$log" 'pip install jsonschema'

# Root needs no sudo, and the library needs none of the tests' packages.
installer dnf 0 print library
lacks "$log" sudo
lacks "$log" check-devel

installer apk 0 check library
contains "$log" 'apk add'
[ $status -eq 1 ] && [ ! -e "$scratch/ran" ] || fail "check ran apk, or succeeded"

# An installation that changes nothing is a failure.
installer apt-get 1000 install library
contains "$scratch/ran" update
contains "$scratch/ran" libcjson-dev
contains "$log" 'Still missing'
[ $status -eq 1 ] || fail "status $status after a failed installation"

installer unknown-manager 0 install library
contains "$log" cJSON
contains "$log" 'No package manager'

installer apk 0 install nonsense
[ $status -eq 2 ] || fail "status $status for an unknown group"
