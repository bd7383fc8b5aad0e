# The benchmark. It sees kindred as a game does: the public header and the static library.

BENCH := $(BUILD)/tests/bench
BENCH_SOURCES := $(sort $(wildcard tests/bench/*.c))
BENCH_OBJECTS := $(call objects,$(BENCH_SOURCES) tests/support/counter.c)
BENCH_FLAGS := -Itests $(DEP_CFLAGS)

$(call objects,$(BENCH_SOURCES)): FOLDER_FLAGS = $(BENCH_FLAGS)

$(BENCH)/without_entt: $(BENCH_OBJECTS) $(call objects,tests/bench/entt/absent.c) $(STATIC)
	$(call link)

$(BENCH)/entt_folder: FORCE
	$(call record,$(ENTT_FOLDER))

$(BUILD)/obj/tests/bench/entt/stores.o: tests/bench/entt/stores.cpp $(BUILD)/flags \
    $(BENCH)/entt_folder
	$(call announce,CXX,$<)
	$(Q)$(CXX) -std=c++17 -DNDEBUG -Iinclude $(BENCH_FLAGS) -isystem $(call quote,$(ENTT_FOLDER)) \
	    $(WARNINGS) $(CPPFLAGS) $(CXXFLAGS) -MMD -MP -c $< -o $@

$(BENCH)/with_entt: $(BENCH_OBJECTS) $(BUILD)/obj/tests/bench/entt/stores.o $(STATIC)
	$(call announce,LINK,$@)
	$(Q)$(CXX) $(CFLAGS) $(LDFLAGS) $(inputs) $(DEP_LIBS) $(LDLIBS) -o $@

build-tests: $(if $(filter tests/bench/%,$(TEST_SCRIPTS)),$(BENCH)/without_entt)

.PHONY: bench
bench:
	@folder=$$(sh tests/bench/entt/find.sh $(BUILD)/entt $(call quote,$(ENTT))) && \
	    if [ -n "$$folder" ]; then program=with_entt; else program=without_entt; fi && \
	    $(MAKE) $(BENCH)/$$program ENTT_FOLDER="$$folder" && echo $$program >$(BENCH)/chosen
	@$(BENCH)/$$(cat $(BENCH)/chosen) $(ARGS)
