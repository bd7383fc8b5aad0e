#!/bin/sh
# Programs carry the layout of the headers' private structs and constants in their code, so it may
# change only together with KIN_ABI_, which is the number in the shared library's soname.
. tests/package/common.sh

pinned='ABI 1, layout 2691656330'

# Their definitions, without comments or white space, in an order that no move of them changes.
layout() {
    cat include/kindred.h include/kindred/*.h | awk '
        /^typedef (struct|union|enum) (kin_[a-z_]*_|kin_schema) \{|^enum \{/ { inside = 1 }
        inside { printf "%s", $0 }
        inside && /^\}|^[a-z].*\}.*;/ { inside = 0; print "" }
        /^#define (KIN_SLOT_[A-Z]*_|KIN_MAX_COMPONENTS) / { print }' |
        sed -E 's,/\*([^*]|\*+[^*/])*\*+/,,g; s/ //g' | LC_ALL=C sort
}

layout >"$scratch/layout"
contains "$scratch/layout" '}kin_store_;'
abi=$(abi_in .)
found="ABI $abi, layout $(cksum <"$scratch/layout" | cut -d ' ' -f 1)"
[ "$found" = "$pinned" ] || fail "The inline layout has changed.
If a release has ABI $abi, and the change does more than rename or add a definition, then raise
KIN_ABI_ in include/kindred/inline.h first. Then set \`pinned\` in $0 to '$found'."

if [ "$(uname -s)" = Darwin ]; then
    otool -D "$build/libkindred.dylib" | grep -q "libkindred\.$abi\.dylib\$"
else
    objdump -p "$build/libkindred.so" | grep -q "SONAME  *libkindred\.so\.$abi\$"
fi || fail "the soname does not end in KIN_ABI_, which is $abi"
