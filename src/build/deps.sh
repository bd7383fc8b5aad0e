#!/bin/sh
# Usage: deps.sh check|print|install GROUP...
# Finds what the groups need and this machine lacks. `check` names it, with the command that would
# install it; `print` gives the command alone; `install` prints the command and runs it.
# The status is 0 only if nothing is missing in the end.
set -u

: "${BUILD:=build}" "${CC:=cc}" "${CXX:=c++}" "${PKG_CONFIG:=pkg-config}"

# A dash means that the package manager has no package for it.
PACKAGES='
need         apt-get            dnf                 pacman            apk               brew
cc           gcc,libc6-dev      gcc                 gcc               gcc,musl-dev      -
cmp          diffutils          diffutils           diffutils         diffutils         -
find         findutils          findutils           findutils         findutils         -
pkg-config   pkg-config         pkgconf-pkg-config  pkgconf           pkgconf           pkgconf
cJSON        libcjson-dev       cjson-devel         cjson             cjson-dev         cjson
xxHash       libxxhash-dev      xxhash-devel        xxhash            xxhash-dev        xxhash
zstd         libzstd-dev,zstd   libzstd-devel,zstd  zstd              zstd-dev,zstd     zstd
ncursesw     libncurses-dev     ncurses-devel       ncurses           ncurses-dev       ncurses
Check        check              check-devel         check             check-dev         check
awk          mawk               gawk                gawk              gawk              -
tmux         tmux               tmux                tmux              tmux              tmux
c++          g++                gcc-c++             gcc               g++               -
cmake        cmake              cmake               cmake             cmake             cmake
jsonschema   python3-jsonschema python3-jsonschema  python-jsonschema py3-jsonschema    python
locales      locales            glibc-locale-source glibc             -                 -
gcc          gcc                gcc                 gcc               gcc               -
clang        clang              clang               clang             clang             llvm
libFuzzer    libclang-rt-dev    compiler-rt         compiler-rt       compiler-rt       llvm
clang-format clang-format       clang-tools-extra   clang             clang-extra-tools clang-format
clang-tidy   clang-tidy         clang-tools-extra   clang             clang-extra-tools llvm
shellcheck   shellcheck         ShellCheck          shellcheck        shellcheck        shellcheck
flake8       flake8             python3-flake8      flake8            py3-flake8        flake8
py-cffi      python3-cffi,python3-dev python3-cffi,python3-devel python-cffi       py3-cffi,python3-dev -
py-pip       python3-pip,python3-venv python3-pip         python-pip        py3-pip           -
py-wheel     python3-wheel,python3-setuptools python3-wheel,python3-setuptools python-wheel,python-setuptools py3-wheel,py3-setuptools -
py-pytest    python3-pytest,python3-numpy python3-pytest,python3-numpy python-pytest,python-numpy py3-pytest,py3-numpy -
py-mypy      mypy,flake8        python3-mypy,python3-flake8 mypy,flake8       py3-mypy,py3-flake8 -
luajit       luajit             luajit              luajit            luajit            luajit
graphviz     graphviz           graphviz            graphviz          graphviz          graphviz
mingw        gcc-mingw-w64-x86-64-win32 -           -                 -                 -
wine         wine,wine64        -                   -                 -                 -
emcc         emscripten         -                   -                 -                 -
chromium     chromium,python3   -                   -                 -                 -
i686         gcc-i686-linux-gnu,libc6-dev-i386-cross -  -             -                 -
s390x        gcc-s390x-linux-gnu,libc6-dev-s390x-cross - -            -                 -
dpkg-source  dpkg-dev           -                   -                 -                 -
qemu         qemu-user          -                   -                 -                 -'

needs_of() {
    case $1 in
    library) echo cc cmp find pkg-config cJSON xxHash ;;
    demo) echo "$(needs_of library) zstd" ;;
    game) echo "$(needs_of library) ncursesw" ;;
    test) echo "$(needs_of game) zstd Check awk tmux c++ cmake jsonschema locales" ;;
    python) echo "$(needs_of demo) py-cffi py-pip py-wheel py-pytest py-mypy luajit" ;;
    fuzz) echo "$(needs_of demo) clang libFuzzer" ;;
    portable)
        echo "$(needs_of demo) Check awk cmake dpkg-source clang"
        echo mingw wine emcc chromium i686 s390x qemu
        ;;
    ci) echo "$(needs_of test) gcc clang libFuzzer clang-format clang-tidy shellcheck flake8 graphviz" ;;
    *) return 1 ;;
    esac
}

have() {
    command -v "$1" >/dev/null 2>&1
}

is_present() {
    case $1 in
    cc) echo '#include <stdio.h>' | $CC -E -x c - ;;
    c++) echo '#include <vector>' | $CXX -E -x c++ - ;;
    pkg-config) $PKG_CONFIG --version ;;
    cJSON) $PKG_CONFIG --atleast-version=1.7.13 libcjson ;;
    xxHash) $PKG_CONFIG --atleast-version=0.8.0 libxxhash ;;
    zstd) $PKG_CONFIG --atleast-version=1.4.0 libzstd && have zstd ;;
    Check) $PKG_CONFIG --atleast-version=0.13.0 check ;;
    ncursesw)
        $PKG_CONFIG --exists ncursesw ||
            [ -f "$(brew --prefix)/opt/ncurses/lib/pkgconfig/ncursesw.pc" ]
        ;;
    graphviz) have dot ;;
    mingw) have x86_64-w64-mingw32-gcc ;;
    chromium) have "${CHROMIUM:-chromium}" && have python3 ;;
    i686 | s390x) echo '#include <stdio.h>' | "$1-linux-gnu-gcc" -E -x c - ;;
    qemu) have qemu-i386 && have qemu-s390x ;;
    jsonschema) sh src/build/python.sh ;;
    py-*) sh src/build/python.sh package ;; # one Python must have them all
    locales) # Only glibc compiles its locales from sources.
        ! getconf GNU_LIBC_VERSION || { have localedef && [ -f /usr/share/i18n/locales/de_DE ]; }
        ;;
    libFuzzer)
        echo 'int LLVMFuzzerTestOneInput(void) { return 0; }' |
            ${FUZZ_CC:-clang} -fsanitize=fuzzer,address -x c - -o /dev/null
        ;;
    *) have "$1" ;;
    esac >/dev/null 2>&1
}

# Appends a word to the list $1, unless it is there already.
with() {
    case " $1 " in
    *" $2 "*) echo "$1" ;;
    *) echo "${1:+$1 }$2" ;;
    esac
}

find_missing() {
    missing=
    for need in $needs; do
        is_present "$need" || missing=$(with "$missing" "$need")
    done
}

find_manager() {
    for manager in apt-get dnf pacman apk brew; do
        have "$manager" && return
    done
    manager=
}

find_packages() {
    packages=
    while read -r need apt dnf pacman apk brew; do
        case " $missing " in *" $need "*) ;; *) continue ;; esac
        case $manager in
        apt-get) names=$apt ;;
        dnf) names=$dnf ;;
        pacman) names=$pacman ;;
        apk) names=$apk ;;
        brew) names=$brew ;;
        *) names=- ;;
        esac
        [ "$names" = - ] || packages=$(with "$(with "$packages" "${names%,*}")" "${names#*,}")
    done <<EOF
$PACKAGES
EOF
}

# Passes each command of the installation to the function $1.
each_command() {
    root=
    if [ "$(id -u)" != 0 ]; then
        if have doas && ! have sudo; then root=doas; else root=sudo; fi
    fi
    # shellcheck disable=SC2086 # `root` and `packages` are lists of words
    case $manager in
    apt-get)
        # One unreachable source fails the update, and the install may still work.
        $1 $root apt-get update
        $1 $root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y --no-install-recommends $packages
        ;;
    dnf) $1 $root dnf install -y $packages ;;
    apk) $1 $root apk add $packages ;;
    pacman)
        # A new system has no package lists, and pacman supports fetching them only with an upgrade.
        if pacman -Si pacman >/dev/null 2>&1; then sync=-S; else sync=-Syu; fi
        $1 $root pacman $sync --needed --noconfirm $packages
        ;;
    brew)
        $1 brew install $packages || return
        # Homebrew has no package of the module, and its Python takes modules only in a venv.
        case " $missing " in *" jsonschema "*)
            $1 python3 -m venv "$BUILD/venv" && $1 "$BUILD/venv/bin/pip" install jsonschema
            ;;
        esac
        ;;
    esac
}

show() {
    echo "$*"
}

run() {
    show "$@"
    "$@"
}

usage() {
    echo "usage: $0 check|print|install library|demo|game|test|python|fuzz|portable|ci..." >&2
    exit 2
}

case $#:${1-} in 1:*) usage ;; *:check | *:print | *:install) ;; *) usage ;; esac
action=$1
shift
needs=
for group in "$@"; do
    needs="$needs $(needs_of "$group")" || usage
done

find_missing
[ -n "$missing" ] || exit 0
echo "kindred needs these, which are missing: $missing" >&2
case " $missing " in *" cJSON "*) echo "cJSON must be 1.7.13 or later." >&2 ;; esac
find_manager
find_packages
if [ -z "$packages" ]; then
    echo "No package manager here has them. Install them, and run this again." >&2
    exit 1
fi

case $action in
check) echo "To install them:" >&2 && each_command show >&2 ;;
print) each_command show ;;
install)
    each_command run
    find_missing
    [ -n "$missing" ] || exit 0
    echo "Still missing: $missing. Install them, and run this again." >&2
    ;;
esac
exit 1
