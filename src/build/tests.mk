# The tests. Each tests/FOLDER/test_NAME.c is a program, and each test_NAME.sh a script.
# ONLY and EXCEPT choose among them by the start of their paths.

# Windows has no terminal for the game or the inspector, and gives a thread no stack that a test
# has painted. The scripts are for POSIX.
FOREIGN := $(if $(WINDOWS),tests/game tests/cli/test_inspect tests/api/test_stack,tests/windows)
chosen = $(filter-out $(addsuffix %,$(EXCEPT) $(FOREIGN)), \
    $(filter $(if $(ONLY),$(addsuffix %,$(ONLY)),%),$(sort $1)))
TEST_SOURCES := $(call chosen,$(wildcard tests/*/test_*.c))
TEST_SCRIPTS := $(if $(WINDOWS),,$(call chosen,$(wildcard tests/*/test_*.sh)))
TEST_PROGRAMS := $(TEST_SOURCES:%.c=$(BUILD)/%$(EXE))

# A source with a header of its own is a helper: for every test if it is in tests/support, and
# else for those in its folder.
TEST_HELPERS := $(sort $(wildcard $(patsubst %.h,%.c,$(wildcard tests/*/*.h))))
helpers_in = $(call objects,$(filter $1/%,$(TEST_HELPERS)))

$(BUILD)/obj/tests/%.o: FOLDER_FLAGS = $(TEST_FLAGS)
SUPPORT_FOLDERS := tests/support

# The other folders' tests are written for POSIX, and held to its compilers' warnings alone.
WINDOWS_TEST_FLAGS := -Itests/windows/include -include tests/windows/posix.h
ifneq ($(WINDOWS),)
$(BUILD)/obj/tests/%.o: FOLDER_FLAGS = $(TEST_FLAGS) $(WINDOWS_TEST_FLAGS) \
    $(if $(filter tests/windows/%,$<),-Wno-format,-w)
SUPPORT_FOLDERS := tests/support tests/windows
TEST_HELPERS := $(filter-out tests/cli/inspecting.c tests/support/suite.c,$(TEST_HELPERS))
endif

# Tests link archives, so one that defines all of a file's functions stands in for that file.
$(BUILD)/obj/support.a: $(foreach folder,$(SUPPORT_FOLDERS),$(call helpers_in,$(folder))) \
    $(BUILD)/sources
	$(archive)

$(BUILD)/obj/internals.a: $(LIBRARY_OBJECTS) $(BUILD)/sources
	$(archive)

$(BUILD)/obj/cli.a: $(filter-out %/cli/main.o,$(TOOL_OBJECTS)) $(BUILD)/sources
	$(archive)

LINKED_BY_tests/cli := $(BUILD)/obj/cli.a
LINKED_BY_tests/type := $(call objects,tests/schema/lab.c)
LINKED_BY_tests/upgrade := $(LINKED_BY_tests/type)
LINKED_BY_tests/game := $(call objects,$(filter-out src/game/main.c src/game/ui%,$(GAME_SOURCES)))

define test_program
$(BUILD)/$1/$2$(EXE): $(BUILD)/obj/$1/$2.o $(call helpers_in,$1) $(LINKED_BY_$1) \
    $(BUILD)/obj/support.a $(BUILD)/obj/internals.a
	$$(call link,$$(CHECK_LIBS) $$(CURSES_LIBS) -pthread)
endef
$(foreach source,$(wildcard tests/*/test_*.c), \
    $(eval $(call test_program,$(patsubst %/,%,$(dir $(source))),$(basename $(notdir $(source))))))

.PHONY: build-tests run-tests
build-tests: $(TEST_PROGRAMS) $(if $(TEST_SCRIPTS),all)

run-tests: build-tests
	@$(call environment,BUILD CC CXX CFLAGS LDFLAGS JOBS EMULATOR) \
	    sh tests/support/run.sh $(TEST_PROGRAMS) $(TEST_SCRIPTS)
