# The version, the platform, the dependencies and the compiler's flags.

SILENT := $(findstring s,$(firstword -$(MAKEFLAGS)))$(filter -s,$(MAKEFLAGS))
MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:

VERSION := $(shell sed -n 's/^.define KIN_VERSION "\(.*\)"/\1/p' include/kindred.h)
SOVERSION := $(shell sed -n 's/^.define KIN_ABI_ //p' include/kindred/inline.h)

# What the compiler makes programs for, as in x86_64-w64-mingw32.
TARGET := $(shell $(CC) -dumpmachine 2>/dev/null)
WINDOWS := $(findstring mingw,$(TARGET))$(findstring windows-gnu,$(TARGET))

ifneq ($(WINDOWS),)
EXE := .exe
# MinGW's isnan() and its kin seem to narrow every double.
TARGET_WARNINGS := -Wno-float-conversion
SHARED_LINK := libkindred.dll.a
SHARED_FILE := kindred.dll
SHARED_FLAGS = -shared -Wl,--out-implib,$(BUILD)/$(SHARED_LINK)
else ifeq ($(shell uname -s),Darwin)
SHARED_LINK := libkindred.dylib
SONAME := libkindred.$(SOVERSION).dylib
SHARED_FILE := libkindred.$(VERSION).dylib
SHARED_FLAGS = -dynamiclib -install_name @rpath/$(SONAME) -current_version $(VERSION) \
    -headerpad_max_install_names
# Homebrew keeps its ncurses off the default search path.
CURSES_ENV := PKG_CONFIG_PATH="$$PKG_CONFIG_PATH:$$(brew --prefix)/opt/ncurses/lib/pkgconfig"
else
SHARED_LINK := libkindred.so
SONAME := libkindred.so.$(SOVERSION)
SHARED_FILE := libkindred.so.$(VERSION)
SHARED_FLAGS = -shared -Wl,-soname,$(SONAME)
# Lets one public function inline another.
PIC_FLAGS := -fno-semantic-interposition
endif

# $(call package,OPTION,NAMES) is empty where a package, or pkg-config itself, is missing.
package = $(shell ($(CURSES_ENV) $(PKG_CONFIG) $1 $2) 2>/dev/null)
# Other people's headers are not held to our warnings, nor do they choose the feature macros.
package_cflags = $(patsubst -I%,-isystem %, \
    $(filter-out -D_XOPEN_SOURCE% -D_DEFAULT_SOURCE,$(call package,--cflags,$1)))

# zstd is used where it is found. Its advanced interface is stable from 1.4.0.
ZSTD := $(if $(call package,--modversion,'libzstd >= 1.4.0'),libzstd)
DEP_CFLAGS := $(call package_cflags,libcjson libxxhash $(ZSTD)) $(if $(ZSTD),-DKIN_HAVE_ZSTD)
DEP_LIBS := $(call package,--libs,libcjson $(ZSTD)) -lm
# The inspector and the game need a POSIX terminal.
CURSES := $(if $(WINDOWS),,ncursesw)
CURSES_CFLAGS := $(call package_cflags,$(CURSES))
CURSES_LIBS := $(call package,--libs,$(CURSES))
CHECK_CFLAGS := $(call package_cflags,check)
CHECK_LIBS := $(call package,--libs,check)

# gcc's plain -Wshadow objects to a parameter named for its type, as in `heap *heap`.
SHADOW := $(shell $(CC) -Werror -Wshadow=local -E -x c /dev/null >/dev/null 2>&1 && echo =local)
WARNINGS := -Wall -Wextra -Wpedantic -Wconversion $(TARGET_WARNINGS) $(if $(WERROR),-Werror)
C_WARNINGS := $(WARNINGS) -Wshadow$(SHADOW) -Wstrict-prototypes -Wmissing-prototypes -Wvla

# A fused multiply-add rounds differently, as does the x87, and relative edits must give one result
# everywhere.
IS_X87 := $(shell $(CC) $(CFLAGS) -dM -E -x c /dev/null 2>/dev/null | grep -w __i386__)
ROUNDING := -ffp-contract=off $(if $(IS_X87),-msse2 -mfpmath=sse)
BASE_FLAGS := -std=c11 $(ROUNDING) -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE \
    -D_FILE_OFFSET_BITS=64 -Iinclude $(C_WARNINGS)
LIBRARY_FLAGS := -Isrc $(DEP_CFLAGS) -fPIC $(PIC_FLAGS) -fvisibility=hidden
TOOL_FLAGS := -Isrc $(DEP_CFLAGS) $(if $(CURSES_LIBS),-DKIN_HAVE_CURSES $(CURSES_CFLAGS))
GAME_FLAGS := $(CURSES_CFLAGS)
TEST_FLAGS := $(TOOL_FLAGS) -Itests $(CHECK_CFLAGS)

# A recipe prints one short line: nothing under `make -s`, and its commands under V=1.
Q := $(if $(V),,@)
announce = @mkdir -p $(@D)$(if $(V)$(SILENT),, && printf '  %-5s %s\n' $1 $2)

say = $(if $(SILENT),,@echo $(call quote,$1))

quote = '$(subst ','\'',$1)'
# $(call environment,NAMES) passes these variables to the command that follows it.
environment = $(foreach name,$1,$(name)=$(call quote,$($(name))))
# Writes its argument to the target only if that changes it, so dependents rebuild only then.
record = @mkdir -p $(@D) && printf '%s\n' $(call quote,$1) | cmp -s - $@ || \
    printf '%s\n' $(call quote,$1) >$@

DEPS = $(call environment,BUILD CC CXX PKG_CONFIG) sh src/build/deps.sh
# What this installs is unknown to the running make, so the build that follows needs a new one.
PROVIDE = $(DEPS) $(if $(PRINT_ONLY),print,install)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$1)
find = $(sort $(shell find $1 -name '$2' 2>/dev/null))
