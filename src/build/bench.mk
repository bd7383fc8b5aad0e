# The benchmark. It sees kindred as a game does: the public header and the static library.

BENCH := $(BUILD)/tests/bench
BENCH_SOURCES := $(sort $(wildcard tests/bench/*.c))
BENCH_OBJECTS := $(call objects,$(BENCH_SOURCES) tests/support/counter.c)
# A short loop can take twice as long if it straddles two cache lines, so every contender's are aligned.
BENCH_FLAGS := -Itests $(DEP_CFLAGS) -falign-loops=64

$(call objects,$(BENCH_SOURCES)): FOLDER_FLAGS = $(BENCH_FLAGS)

# Each peer has a folder, whose absent.c stands in for it.
NO_ENTT := $(call objects,tests/bench/entt/absent.c)
NO_FLECS := $(call objects,tests/bench/flecs/absent.c)
ENTT_OBJECTS := $(BUILD)/obj/tests/bench/entt/stores.o
FLECS_OBJECTS := $(call objects,tests/bench/flecs/stores.c) $(BENCH)/flecs.o
PEERS := $(if $(ENTT_FOLDER),$(ENTT_OBJECTS),$(NO_ENTT)) $(if $(FLECS),$(FLECS_OBJECTS),$(NO_FLECS))

$(BENCH)/entt_folder: FORCE
	$(call record,$(ENTT_FOLDER))

$(ENTT_OBJECTS): tests/bench/entt/stores.cpp $(BUILD)/flags $(BENCH)/entt_folder
	$(call announce,CXX,$<)
	$(Q)$(CXX) -std=c++17 -DNDEBUG -Iinclude $(BENCH_FLAGS) -isystem $(call quote,$(ENTT_FOLDER)) \
	    $(WARNINGS) $(CPPFLAGS) $(CXXFLAGS) -MMD -MP -c $< -o $@

FLECS_FLAGS := -DNDEBUG -DFLECS_CUSTOM_BUILD -DFLECS_JSON -isystem $(call quote,$(FLECS))

$(BENCH)/flecs_folder: FORCE
	@[ -z $(call quote,$(FLECS)) ] || [ -f $(call quote,$(FLECS)/flecs.c) ] || \
	    { echo $(call quote,FLECS must name the folder of flecs.c and flecs.h; $(FLECS) is not it.) >&2; exit 1; }
	$(call record,$(FLECS))

$(FLECS_OBJECTS): FOLDER_FLAGS = $(BENCH_FLAGS) $(FLECS_FLAGS)
$(FLECS_OBJECTS): $(BUILD)/flags $(BENCH)/flecs_folder

$(BENCH)/flecs.o:
	$(call announce,CC,flecs.c)
	$(Q)$(CC) -std=gnu99 $(FLECS_FLAGS) $(CPPFLAGS) $(CFLAGS) -c $(call quote,$(FLECS)/flecs.c) -o $@

$(BENCH)/without_peers: $(BENCH_OBJECTS) $(NO_ENTT) $(NO_FLECS) $(STATIC)
	$(call link)

$(BENCH)/with_peers: $(BENCH_OBJECTS) $(PEERS) $(STATIC) $(BENCH)/entt_folder $(BENCH)/flecs_folder
	$(call announce,LINK,$@)
	$(Q)$(if $(ENTT_FOLDER),$(CXX),$(CC)) $(CFLAGS) $(LDFLAGS) $(inputs) $(DEP_LIBS) $(LDLIBS) -o $@

build-tests: $(if $(filter tests/bench/%,$(TEST_SCRIPTS)),$(BENCH)/without_peers)

.PHONY: bench
bench:
	@folder=$$(sh tests/bench/entt/find.sh $(BUILD)/entt $(call quote,$(ENTT))) && \
	    $(MAKE) $(BENCH)/with_peers ENTT_FOLDER="$$folder"
	@$(BENCH)/with_peers $(ARGS)
