# The example page, in $(BUILD)/web.

EMCC ?= emcc
WEB := $(BUILD)/web
WEB_OBJ := $(BUILD)/web-obj
WEB_OBJECTS := $(addprefix $(WEB_OBJ)/,src/kindred.o src/web/cellar.o cJSON.o)
WEB_PACK := $(call find,data/starter,*.json)

# Debian's Emscripten needs Debian's modules, which a Node.js from elsewhere does not look for.
EMSCRIPTEN = NODE_PATH="$${NODE_PATH:+$$NODE_PATH:}/usr/share/nodejs" $(EMCC) -Os

.PHONY: web
web: $(addprefix $(WEB)/,index.html cellar.js kindred.js)

$(WEB)/index.html $(WEB)/cellar.js: $(WEB)/%: src/web/%
	$(call announce,COPY,$@)
	$(Q)cp $< $@

$(WEB_OBJ)/cJSON.o: $(CJSON)/cJSON.h
	$(call announce,EMCC,$(<:.h=.c))
	$(Q)$(EMSCRIPTEN) -c $(<:.h=.c) -o $@

$(WEB_OBJ)/src/%.o: src/%.c $(CROSS_INCLUDE)/xxhash.h
	$(call announce,EMCC,$<)
	$(Q)$(EMSCRIPTEN) -std=c11 $(WARNINGS) -Iinclude -Isrc -isystem $(CROSS_INCLUDE) \
	    -MMD -MP -c $< -o $@

-include $(call find,$(WEB_OBJ),*.d)

$(WEB)/kindred.js: $(WEB_OBJECTS) $(WEB_PACK) data/starter
	$(call announce,LINK,$@)
	$(Q)$(EMSCRIPTEN) $(WEB_OBJECTS) -o $@ -lidbfs.js --embed-file data/starter@/starter \
	    -sMODULARIZE -sEXPORT_NAME=loadKindred -sEXPORTED_RUNTIME_METHODS=ccall,FS \
	    -sENVIRONMENT=web -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=256KB
