# Sanitizers, coverage, fuzzing, the formatter and the linters.
# Each kind of instrumented build has a folder of its own under $(BUILD).

CLANG_FORMAT ?= clang-format
CLANG_TIDY ?= clang-tidy
GCOV ?= gcov
FUZZ_CC ?= clang
FUZZ_SECONDS ?= 600

SANITIZED := -O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all
# The package tests make builds of their own, which no instrument reaches.
INSTRUMENTED_TESTS := run-tests EXCEPT='$(EXCEPT) tests/package'

.PHONY: sanitize coverage fuzz fuzzers format check-format lint lint-scripts
sanitize:
	@$(MAKE) BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZED)' $(INSTRUMENTED_TESTS)

coverage:
	@rm -f $(call find,$(BUILD)/coverage,*.gcda)
	@$(MAKE) BUILD=$(BUILD)/coverage CFLAGS='-O0 -g --coverage' $(INSTRUMENTED_TESTS)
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

FILES := $(foreach name,*.c *.h *.cpp *.sh,$(call find,include src tests docs,$(name))) .ci/run
LINTS := $(addprefix lint/,$(filter %.c,$(wildcard $(FILES))))
SCRIPTS := $(filter %.sh .ci/run,$(FILES))

format:
	$(Q)$(CLANG_FORMAT) -i $(filter-out $(SCRIPTS),$(FILES))

check-format:
	$(Q)$(CLANG_FORMAT) --dry-run --Werror $(filter-out $(SCRIPTS),$(FILES))

.PHONY: $(LINTS)
lint: $(LINTS) lint-scripts

# Without carets, clang does not count aloud the warnings that it hides in system headers.
$(LINTS): lint/%:
	$(call say,  LINT  $*)
	$(Q)$(CLANG_TIDY) --quiet $* -- $(filter-out -W%,$(BASE_FLAGS)) $(TEST_FLAGS) -fno-caret-diagnostics

lint-scripts:
	$(Q)$(if $(SCRIPTS),shellcheck --external-sources --severity=warning $(SCRIPTS))
