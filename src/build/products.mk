# The two libraries, the tool and the game.

LIBRARY_FOLDERS := base json type schema store rogue pack save upgrade api
LIBRARY_SOURCES := $(call find,$(LIBRARY_FOLDERS:%=src/%),*.c)
TOOL_SOURCES := $(filter-out $(if $(CURSES_LIBS),,src/cli/inspect/%),$(call find,src/cli,*.c))
GAME_SOURCES := $(sort $(wildcard src/game/*.c))

# The libraries are made of one unit; the tool and the tests, of an object for each file.
LIBRARY_UNIT := $(call objects,src/kindred.c)
# A DLL marks what it exports, which a static library must not.
SHARED_UNIT := $(if $(WINDOWS),$(BUILD)/obj/dll.o,$(LIBRARY_UNIT))
LIBRARY_OBJECTS := $(call objects,$(LIBRARY_SOURCES))
TOOL_OBJECTS := $(call objects,$(TOOL_SOURCES))
GAME_OBJECTS := $(call objects,$(GAME_SOURCES))

STATIC := $(BUILD)/libkindred.a
SHARED := $(BUILD)/$(SHARED_FILE)
TOOL := $(BUILD)/kindred$(EXE)
GAME := $(BUILD)/delve

.PHONY: libraries
libraries: $(STATIC) $(SHARED)

all: libraries $(TOOL) $(if $(CURSES_LIBS),$(if $(GAME_SOURCES),$(GAME)))

# Changed flags recompile everything; an added or deleted source relinks everything.
$(BUILD)/flags: FORCE
	@$(DEPS) check library
	$(call record,$(CC) $(CXX) $(BASE_FLAGS) $(LIBRARY_FLAGS) $(TOOL_FLAGS) $(CPPFLAGS) $(CFLAGS) \
	    $(CXXFLAGS) $(LDFLAGS) $(LDLIBS) $(DEP_LIBS))

$(BUILD)/sources: FORCE
	$(call record,$(LIBRARY_SOURCES) $(TOOL_SOURCES) $(GAME_SOURCES) $(TEST_HELPERS))

# In the unit, one file's local names meet another's private ones, which is harmless.
$(LIBRARY_UNIT): FOLDER_FLAGS = $(LIBRARY_FLAGS) -Wno-shadow
$(BUILD)/obj/dll.o: FOLDER_FLAGS = $(LIBRARY_FLAGS) -Wno-shadow -DKIN_BUILD_DLL
$(LIBRARY_OBJECTS): FOLDER_FLAGS = $(LIBRARY_FLAGS)
$(TOOL_OBJECTS): FOLDER_FLAGS = $(TOOL_FLAGS)
$(GAME_OBJECTS): FOLDER_FLAGS = $(GAME_FLAGS)

define compile
$(call announce,CC,$<)
$(Q)$(CC) $(BASE_FLAGS) $(FOLDER_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@
endef

$(BUILD)/obj/%.o: %.c $(BUILD)/flags
	$(compile)

$(BUILD)/obj/dll.o: src/kindred.c $(BUILD)/flags
	$(compile)

-include $(call find,$(BUILD)/obj,*.d)

inputs = $(filter %.o,$^) $(filter %.a,$^)

define archive
$(call announce,AR,$@)
$(Q)rm -f $@ && $(AR) rcs $@ $(inputs)
endef

# $(call link,FURTHER OPTIONS)
define link
$(call announce,LINK,$@)
$(Q)$(CC) $(CFLAGS) $(LDFLAGS) $(inputs) $1 $(DEP_LIBS) $(LDLIBS) -o $@
endef

$(STATIC): $(LIBRARY_UNIT)
	$(archive)

$(SHARED): $(SHARED_UNIT)
	$(call link,$(SHARED_FLAGS))
ifdef SONAME
	$(Q)ln -sf $(SHARED_FILE) $(BUILD)/$(SONAME)
	$(Q)ln -sf $(SONAME) $(BUILD)/$(SHARED_LINK)
endif

$(TOOL): $(TOOL_OBJECTS) $(LIBRARY_OBJECTS) $(BUILD)/sources
	$(call link,$(CURSES_LIBS))
	$(if $(CURSES_LIBS)$(WINDOWS),,@echo 'ncursesw is missing: built without `kindred inspect` and the game.' >&2)

$(GAME): $(GAME_OBJECTS) $(STATIC) $(BUILD)/sources
	$(call link,$(CURSES_LIBS))
