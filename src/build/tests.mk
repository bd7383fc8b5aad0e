# The tests. Each tests/FOLDER/test_NAME.c is a program, and each test_NAME.sh a script.
# ONLY and EXCEPT choose among them by the start of their paths.

chosen = $(filter-out $(addsuffix %,$(EXCEPT)),$(filter $(if $(ONLY),$(addsuffix %,$(ONLY)),%),$(sort $1)))
TEST_SOURCES := $(call chosen,$(wildcard tests/*/test_*.c))
TEST_SCRIPTS := $(call chosen,$(wildcard tests/*/test_*.sh))
TEST_PROGRAMS := $(TEST_SOURCES:%.c=$(BUILD)/%)

# A source with a header of its own is a helper: for every test if it is in tests/support, and
# else for those in its folder.
TEST_HELPERS := $(sort $(wildcard $(patsubst %.h,%.c,$(wildcard tests/*/*.h))))
helpers_in = $(call objects,$(filter $1/%,$(TEST_HELPERS)))

$(BUILD)/obj/tests/%.o: FOLDER_FLAGS = $(TEST_FLAGS)

# Tests link archives, so one that defines all of a file's functions stands in for that file.
$(BUILD)/obj/support.a: $(call helpers_in,tests/support) $(BUILD)/sources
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
$(BUILD)/$1/$2: $(BUILD)/obj/$1/$2.o $(call helpers_in,$1) $(LINKED_BY_$1) \
    $(BUILD)/obj/support.a $(BUILD)/obj/internals.a
	$$(call link,$$(CHECK_LIBS) $$(CURSES_LIBS) -pthread)
endef
$(foreach source,$(wildcard tests/*/test_*.c), \
    $(eval $(call test_program,$(patsubst %/,%,$(dir $(source))),$(basename $(notdir $(source))))))

.PHONY: build-tests run-tests
build-tests: $(TEST_PROGRAMS) $(if $(TEST_SCRIPTS),all)

run-tests: build-tests
	@$(call environment,BUILD CC CXX CFLAGS LDFLAGS JOBS) \
	    sh tests/support/run.sh $(TEST_PROGRAMS) $(TEST_SCRIPTS)
