# Sanitizers, coverage, fuzzing, the formatter and the linters.
# Each kind of instrumented build has a folder of its own under $(BUILD).

CLANG_FORMAT ?= clang-format
CLANG_TIDY ?= clang-tidy
GCOV ?= gcov
FLAKE8 ?= flake8
FUZZ_CC ?= clang
FUZZ_SECONDS ?= 600
# How many states clang's analyzer explores in a function. This is its own default, and nearly all
# of the linter's time.
LINT_STATES ?= 225000

SANITIZED := -O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all
# The package tests make builds of their own, which no instrument reaches.
INSTRUMENTED_TESTS := run-tests EXCEPT='$(EXCEPT) tests/package'

.PHONY: sanitize races coverage fuzz fuzzers format check-format lint lint-scripts lint-python
sanitize:
	@$(MAKE) BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZED)' $(INSTRUMENTED_TESTS)

races:
	@TSAN_OPTIONS='halt_on_error=1 suppressions=tests/support/races.supp' \
	    $(MAKE) BUILD=$(BUILD)/races CFLAGS='-O1 -g -fsanitize=thread' run-tests \
	    ONLY='$(shell grep -l pthread_create tests/*/test_*.c)'

coverage:
	@rm -f $(call find,$(BUILD)/coverage,*.gcda)
	@$(MAKE) BUILD=$(BUILD)/coverage CFLAGS='-O0 --coverage' $(INSTRUMENTED_TESTS) TEST_SCRIPTS=
	@$(call environment,GCOV) sh src/build/coverage.sh 90 \
	    $(LIBRARY_OBJECTS:$(BUILD)/%=$(BUILD)/coverage/%)

FUZZERS := $(patsubst tests/fuzz/%.c,$(BUILD)/%,$(wildcard tests/fuzz/fuzz_*.c))

$(FUZZERS): $(BUILD)/%: $(BUILD)/obj/tests/fuzz/%.o $(call helpers_in,tests/fuzz) \
    $(BUILD)/obj/internals.a
	$(call link,-fsanitize=fuzzer)

fuzzers: $(FUZZERS)

fuzz:
	@$(call environment,FUZZ_CC) $(DEPS) check fuzz
	@$(MAKE) BUILD=$(BUILD)/fuzz CC=$(FUZZ_CC) CFLAGS='$(SANITIZED) -fsanitize=fuzzer-no-link' fuzzers
	@sh tests/fuzz/run.sh $(BUILD)/fuzz $(FUZZ_SECONDS)

# A released program stays as it was written.
FILES := $(filter-out tests/package/released/%, \
    $(foreach name,*.c *.h *.cpp *.hpp *.sh,$(call find,include src tests docs,$(name)))) .ci/run \
    $(sort $(shell find * \( -path build -o -path '$(BUILD)' \) -prune -o -name '*.py' -print))
C_FILES := $(filter %.c %.h %.cpp %.hpp,$(FILES))
SCRIPTS := $(filter %.sh .ci/run,$(FILES))
PYTHON_FILES := $(filter %.py,$(FILES))
# src/kindred.c only includes the others, and flecs and Windows's headers are not always there.
LINTS := $(addprefix lint/,$(filter-out src/kindred.c tests/bench/flecs/stores.c tests/windows/%, \
    $(filter %.c,$(wildcard $(FILES)))))

format:
	$(Q)$(if $(C_FILES),$(CLANG_FORMAT) -i $(C_FILES))

check-format:
	$(Q)$(if $(C_FILES),$(CLANG_FORMAT) --dry-run --Werror $(C_FILES))

.PHONY: $(LINTS)
lint: lint-scripts lint-python $(LINTS)

# These are empty on any other system, so they are read as for Windows where MinGW is installed.
MINGW_ROOT := $(wildcard /usr/x86_64-w64-mingw32)
lint/%_windows.c: LINT_TARGET = $(if $(MINGW_ROOT),--target=$(notdir $(MINGW_ROOT)) --sysroot=/usr)

# Without carets, clang does not count aloud the warnings that it hides in system headers.
$(LINTS): lint/%:
	$(call say,  LINT  $*)
	$(Q)$(CLANG_TIDY) --quiet $* -- $(LINT_TARGET) $(filter-out -W%,$(BASE_FLAGS)) $(TEST_FLAGS) \
	    -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=$(LINT_STATES)

lint-scripts:
	$(Q)$(if $(SCRIPTS),shellcheck --external-sources --severity=warning $(SCRIPTS))

lint-python:
	$(Q)$(if $(PYTHON_FILES),$(FLAKE8) $(PYTHON_FILES))
