# Builds for other systems: the sources that they need, and their tests.

FETCHED := $(BUILD)/fetched
CJSON ?= $(FETCHED)/cjson
CROSS_INCLUDE := $(BUILD)/cross-include

$(FETCHED)/cjson/cJSON.h:
	$(call announce,FETCH,$(FETCHED))
	$(Q)sh src/build/fetch.sh $(FETCHED)

# These two alone, since the rest of this system's headers are for no other.
$(CROSS_INCLUDE)/xxhash.h: $(CJSON)/cJSON.h
	$(call announce,COPY,$@)
	$(Q)mkdir -p $(@D)/cjson && cp $< $(@D)/cjson/
	$(Q)cp $(call quote,$(call package,--variable=includedir,libxxhash)/xxhash.h) $@

# The saves that every other system must match.
REFERENCE := $(BUILD)/portable/script

$(REFERENCE): $(call objects,tests/portable/script.c) $(STATIC)
	$(call link)

# Each is a script in tests/portable. The slowest comes first.
PLATFORMS := windows wasm windows_projects macos s390x i686 clang_cl
PLATFORM_TESTS := $(PLATFORMS:%=portable/%)

.PHONY: portable $(PLATFORM_TESTS)
portable:
	@$(PROVIDE) portable
	@$(MAKE) -k $(filter-out $(EXCEPT:%=portable/%),$(PLATFORM_TESTS))

# A heap at a random address covers Wine's shared page in one process of some thousands, which then
# cannot start.
portable/windows portable/windows_projects: LAUNCH := setarch -R
portable/wasm: web
$(PLATFORM_TESTS): portable/%: $(REFERENCE) $(FETCHED)/cjson/cJSON.h $(CROSS_INCLUDE)/xxhash.h
	@$(call environment,BUILD JOBS ONLY) $(LAUNCH) sh tests/portable/$*.sh
	@echo 'ok    $@'
