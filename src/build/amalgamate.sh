#!/bin/sh
# Usage: amalgamate.sh FOLDER
# Writes the library as two files, kindred.h and kindred.c.
set -eu

# Prints these files, with each of the project's own in place of its first #include.
join_files() {
    awk '
        function readable(path, line, status) {
            if (path in seen) return 1
            status = (getline line <path)
            close(path)
            return status >= 0
        }
        function put(path, line, name, folder) {
            if (path in seen) return
            seen[path] = 1
            folder = path
            sub(/[^\/]*$/, "", folder)
            while ((getline line <path) > 0) {
                name = line
                if (!sub(/^#include ["<]/, "", name)) { print line; continue }
                sub(/[">].*/, "", name)
                if (name ~ /^(\.\.\/)?kindred(\.h|\/)/ && folder ~ /^src/) print "#include \"kindred.h\""
                else if (name ~ /(^|\/)kindred\.h$/) put("include/kindred.h")
                else if (name ~ /(cJSON|xxhash)\.[ch]$/) { sub(/.*\//, "", name); print "#include \"" name "\"" }
                else if (line ~ /^#include </) print line
                else if (readable(folder name)) put(folder name)
                else if (readable("src/" name)) put("src/" name)
                else { print path ": cannot find " name >"/dev/stderr"; exit 1 }
            }
            close(path)
        }
        BEGIN { for (i = 1; i < ARGC; i++) put(ARGV[i]) }' "$@"
}

mkdir -p "$1"
{
    echo '/* All the headers of kindred, joined by "make amalgamation". */'
    join_files include/kindred.h include/kindred/*.h
} >"$1/kindred.h"
{
    echo '/* All of kindred, joined by "make amalgamation". Beside it go kindred.h, xxhash.h, cJSON.h'
    echo ' * and cJSON.c; or define KIN_EXTERNAL_CJSON, and link cJSON yourself. */'
    echo '#undef KIN_NO_SHORT_NAME'
    # On Windows, cJSON would otherwise export its functions from the game.
    printf '%s\n' '#if !defined KIN_EXTERNAL_CJSON && !defined CJSON_HIDE_SYMBOLS' \
        '#define CJSON_HIDE_SYMBOLS' '#endif'
    # Some inline functions serve only the tool, and clang notices once they are not in a header.
    printf '%s\n' '#ifdef __clang__' '#pragma clang diagnostic ignored "-Wunused-function"' '#endif'
    join_files src/kindred.c src/build/with_cjson.inc
} >"$1/kindred.c"
