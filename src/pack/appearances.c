/* The pools of the "appearances" section. */
#include "pack/appearances.h"

#include <string.h>

enum { DEFAULT_WORDS = 2 };

/* ---- Looks ----------------------------------------------------------------------------------- */

static void read_look_component(reading *reading, uint32_t number, const json_node *node,
                                edit_list *edits) {
    const component *component = &reading->context.schema->components.at[number];
    if (component->policy != POLICY_INHERIT) {
        reading_error(reading, reading_key_at(reading, node),
                      "a look can edit only components that entities inherit, but the policy of %s "
                      "is \"%s\"",
                      component->name, component->policy == POLICY_COPY ? "copy" : "instance");
        return;
    }
    uint32_t head = edits->count;
    group_read(reading, number, node, edits);
    if (number == KIN_ID_Name && head < edits->count && edits->at[head].op == EDIT_MERGE)
        edits->at[head].resets = true;
}

/* The name "id" is not reserved: a component may have it. */
kin_text look_read(reading *reading, const json_node *node, edit_list *edits) {
    const char *keys[] = {"id"};
    const names id_key = {.at = keys, .count = COUNT_OF(keys)};
    kin_text id = {0};
    members m =
        members_of(reading, node, "a look", &id_key, &reading->context.schema->component_names);
    m.noun = "component";
    while (members_next(&m)) {
        members_prefer_more(&m, 0, COUNT_OF(keys));
        if (m.from_more) {
            read_look_component(reading, m.number, m.node, edits);
            continue;
        }
        const char *text = reading_string(reading, m.node, keys[0]);
        if (text && reading_check_id(reading, reading_at(reading, m.node), text, "look"))
            id = intern_text(reading->context.interner, text, strlen(text));
    }
    return id;
}

void look_write(writing *writing, kin_text id, const edit_list *edits) {
    json_begin_object(writing->json);
    if (id.bits) {
        json_key(writing->json, "id");
        json_string(writing->json, interned_string(writing->context.interner, id));
    }
    if (edits->count) groups_write(writing, edits->at, edits->count, false);
    json_end_object(writing->json);
}

/* Appends the one group that does what a look's and its patch's do. A patch's edits of Name start
 * from the look's, and not from the defaults. */
static void fold_look_group(reading *reading, const edit *own, const edit *patch,
                            edit_list *folded) {
    heap *heap = reading->context.heap;
    const component *component = &reading->context.schema->components.at[own->key];
    edit_list change = {0};
    uint32_t head = folded->count;
    if (!edit_copy(heap, &change, patch)) return;
    change.at->resets = false;
    if (own->op == EDIT_REMOVE)
        edit_copy(heap, folded, patch);
    else if (edit_fold(&(folder){.context = &reading->context, .edits = folded}, component->type,
                       own, change.at, NULL))
        folded->at[head].misread |= patch->misread;
    else if (!heap->failed)
        reading_error(reading, patch->at,
                      "a look has one edit of each field, and this patch of %s cannot be joined to "
                      "the look's own; give plain values",
                      component->name);
    vec_free(heap, &change);
}

static void patch_look(reading *reading, pool_look *look, const edit_list *patch) {
    heap *heap = reading->context.heap;
    const edit_list *edits = look_as_patched(look);
    edit_list folded = {0};
    GROUPS_EACH(own, edits) {
        const edit *change = NULL;
        GROUPS_EACH(head, patch) if (head->key == own->key) change = head;
        if (change)
            fold_look_group(reading, own, change, &folded);
        else
            edit_copy(heap, &folded, own);
    }
    GROUPS_EACH(head, patch) if (!groups_edit(edits, head->key)) edit_copy(heap, &folded, head);
    vec_free(heap, &look->patched);
    look->patched = folded;
    look->is_patched = true;
}

static void add_reveal(heap *heap, index_vec *reveals, uint32_t component) {
    VEC_EACH (const uint32_t, listed, reveals)
        if (*listed == component) return;
    (void)vec_push(heap, reveals, component);
}

void reveals_read(reading *reading, const json_node *node, index_vec *reveals) {
    if (!node) {
        add_reveal(reading->context.heap, reveals, KIN_ID_Name);
        return;
    }
    const names *components = &reading->context.schema->component_names;
    READING_EACH (item, node) {
        uint32_t component = reading_reference(reading, item, components, "component");
        if (component != NOT_FOUND) add_reveal(reading->context.heap, reveals, component);
    }
}

void reveals_write(writing *writing, const index_vec *reveals) {
    json_begin_array(writing->json);
    VEC_EACH (const uint32_t, component, reveals)
        json_string(writing->json, writing->context.schema->components.at[*component].name);
    json_end_array(writing->json);
}

/* ---- Generated names ------------------------------------------------------------------------- */

/* The limits on patterns, words and syllables keep a name within KIN_MAX_TEXT. */
static kin_text read_pattern(reading *reading, const json_node *node, const char *what) {
    const char *text = reading_string(reading, node, what);
    if (!text) return (kin_text){0};
    size_t size = strlen(text);
    if (size > KIN_MAX_ID)
        reading_error(reading, reading_at(reading, node), "%s: wanted at most %d bytes, found %zu",
                      what, KIN_MAX_ID, size);
    else if (!strstr(text, "{}"))
        reading_unwanted(reading, node, what, "text with {} where the label goes");
    else
        return intern_text(reading->context.interner, text, size);
    return (kin_text){0};
}

static void read_syllable(reading *reading, const json_node *node, name_recipe *recipe) {
    const char *text = reading_string(reading, node, "syllables");
    if (!text) return;
    size_t size = strlen(text);
    if (!size || size > MAX_SYLLABLE_SIZE) {
        reading_error(reading, reading_at(reading, node),
                      "syllables: wanted one of 1 to %d bytes, found %zu", MAX_SYLLABLE_SIZE, size);
    } else if (strpbrk(text, " \t\r\n")) {
        reading_unwanted(reading, node, "syllables", "one with no spaces");
    } else {
        kin_text syllable = intern_text(reading->context.interner, text, size);
        (void)vec_push(reading->context.heap, &recipe->syllables, syllable);
    }
}

static void read_recipe(reading *reading, const json_node *node, name_recipe *recipe) {
    enum { TEXT, PLURAL, WORDS, SYLLABLES };
    static const char *const keys[] = {"text", "plural", "words", "syllables"};
    const json_node *found[COUNT_OF(keys)];
    uint32_t errors = reading_errors(reading);
    if (!reading_keys(reading, node, "generate", keys, COUNT_OF(keys), found)) return;
    if (reading_errors(reading) == errors) { /* else the missing key is likely there, misspelt */
        position at = reading_at(reading, node);
        if (!found[TEXT]) reading_error(reading, at, "generate needs a \"text\"");
        if (!found[SYLLABLES] || !reading_first(found[SYLLABLES]))
            reading_error(reading, at, "generate needs some \"syllables\"");
    }
    int64_t words = DEFAULT_WORDS;
    if (found[TEXT]) recipe->text = read_pattern(reading, found[TEXT], "text");
    if (found[PLURAL]) recipe->plural = read_pattern(reading, found[PLURAL], "plural");
    if (found[WORDS]) reading_integer(reading, found[WORDS], "words", 1, MAX_LABEL_WORDS, &words);
    if (found[SYLLABLES])
        READING_EACH (item, found[SYLLABLES]) read_syllable(reading, item, recipe);
    if (reading_errors(reading) == errors && !reading->context.heap->failed)
        recipe->words = (uint32_t)words;
}

static void write_recipe(writing *writing, const name_recipe *recipe) {
    json_writer *json = writing->json;
    const interner *interner = writing->context.interner;
    json_begin_object(json);
    json_key(json, "text");
    json_string(json, interned_string(interner, recipe->text));
    if (recipe->plural.bits) {
        json_key(json, "plural");
        json_string(json, interned_string(interner, recipe->plural));
    }
    json_key(json, "words");
    json_u64(json, recipe->words);
    json_key(json, "syllables");
    json_begin_array(json);
    VEC_EACH (const kin_text, syllable, &recipe->syllables)
        json_string(json, interned_string(interner, *syllable));
    json_end_array(json);
    json_end_object(json);
}

/* ---- Pools ----------------------------------------------------------------------------------- */

enum { POOL_OF, POOL_GENERATE, POOL_REVEALS, POOL_LOOKS, POOL_FIXED, POOL_PATCH, POOL_KEYS };
static const char *const pool_keys[POOL_KEYS] = {"of",    "generate", "reveals",
                                                 "looks", "fixed",    "patch"};

static void read_settings(reading *reading, const json_node *const *found, look_pool *pool) {
    if (found[POOL_OF]) {
        uint32_t of =
            reading_reference(reading, found[POOL_OF], reading->context.prototypes, "prototype");
        if (of != NOT_FOUND) pool->of = of;
    }
    if (found[POOL_GENERATE]) read_recipe(reading, found[POOL_GENERATE], &pool->recipe);
    reveals_read(reading, found[POOL_REVEALS], &pool->reveals);
}

static void refuse_settings(reading *reading, const json_node *const *found) {
    for (int key = POOL_OF; key <= POOL_REVEALS; key++)
        if (found[key])
            reading_error(reading, reading_key_at(reading, found[key]),
                          "a patch can add looks to a pool, but cannot change its \"%s\"",
                          pool_keys[key]);
}

/* Takes over the edits. */
static void add_look(heap *heap, look_pool *pool, pool_look read) {
    pool_look *look = pool_add_look(heap, pool, read.wearer, read.at);
    if (!look) {
        vec_free(heap, &read.edits);
        return;
    }
    look->edits = read.edits;
    pool_name_look(heap, pool, look, read.id);
}

/* In a patch, one whose id is in the pool edits each look with that id. */
static void read_listed_look(reading *reading, const json_node *node, bool patch, look_pool *pool) {
    pool_look read = {.at = reading_at(reading, node)};
    read.id = look_read(reading, node, &read.edits);
    uint32_t first = hashmap_get(&pool->by_id, read.id.bits);
    if (first == NOT_FOUND) {
        add_look(reading->context.heap, pool, read);
        return;
    }
    if (!patch)
        reading_error(reading, read.at, "two of the looks have the id \"%s\"",
                      interned_string(reading->context.interner, read.id));
    for (uint32_t next = first + 1; patch && next; next = pool->looks.at[next - 1].same_id)
        patch_look(reading, &pool->looks.at[next - 1], &read.edits);
    vec_free(reading->context.heap, &read.edits);
}

/* In a patch, a prototype's look edits the one that is fixed for it already. */
static void read_fixed_look(reading *reading, const json_node *member, bool patch,
                            look_pool *pool) {
    heap *heap = reading->context.heap;
    pool_look read = {.at = reading_key_at(reading, member)};
    read.wearer = reading_name(reading, read.at, json_key_of(member), reading->context.prototypes,
                               "prototype");
    if (read.wearer == NOT_FOUND) return;
    read.id = look_read(reading, member, &read.edits);
    uint32_t index = hashmap_get(&pool->by_wearer, read.wearer);
    if (index == NOT_FOUND) {
        add_look(heap, pool, read);
        return;
    }
    pool_look *look = &pool->looks.at[index];
    if (patch)
        patch_look(reading, look, &read.edits);
    else
        reading_error(reading, read.at, "fixed: duplicate key \"%s\"", json_key_of(member));
    if (!look->id.bits) pool_name_look(heap, pool, look, read.id);
    vec_free(heap, &read.edits);
}

static void read_fixed(reading *reading, const json_node *node, bool patch, look_pool *pool) {
    if (json_type_of(node) != JSON_OBJECT) {
        reading_unwanted(reading, node, "fixed", "an object that maps prototypes to looks");
        return;
    }
    JSON_EACH (member, node)
        if (!is_comment_key(json_key_of(member))) read_fixed_look(reading, member, patch, pool);
}

void appearances_read(reading *reading, state *state, uint32_t number, const json_node *node,
                      bool patch) {
    look_pool *pool = &state->looks.pools.at[number];
    const json_node *found[POOL_KEYS];
    uint32_t errors = reading_errors(reading);
    if (reading_keys(reading, node, "a pool", pool_keys, POOL_KEYS, found)) {
        if (!patch && !found[POOL_OF] && reading_errors(reading) == errors)
            reading_error(reading, reading_at(reading, node),
                          "a pool needs an \"of\": the prototype whose descendants get its looks");
        if (patch)
            refuse_settings(reading, found);
        else
            read_settings(reading, found, pool);
        READING_EACH (item, found[POOL_LOOKS]) read_listed_look(reading, item, patch, pool);
        if (found[POOL_FIXED]) read_fixed(reading, found[POOL_FIXED], patch, pool);
    }
    pool->sound = (pool->sound || !patch) && reading_errors(reading) == errors;
}

static void write_fixed(writing *writing, const store *store, const look_pool *pool) {
    json_key(writing->json, pool_keys[POOL_FIXED]);
    json_begin_object(writing->json);
    VEC_EACH (const pool_look, look, &pool->looks) {
        if (!look->wearer) continue;
        json_key(writing->json, proto_id(store, look->wearer));
        look_write(writing, look->id, look_as_patched(look));
    }
    json_end_object(writing->json);
}

void appearances_write(writing *writing, const state *state, uint32_t number) {
    const look_pool *pool = &state->looks.pools.at[number];
    json_writer *json = writing->json;
    json_begin_object(json);
    json_key(json, pool_keys[POOL_OF]);
    json_string(json, proto_id(&state->store, pool->of));
    json_key(json, pool_keys[POOL_REVEALS]);
    reveals_write(writing, &pool->reveals);
    if (pool->recipe.words) {
        json_key(json, pool_keys[POOL_GENERATE]);
        write_recipe(writing, &pool->recipe);
    }
    if (pool->by_wearer.count) write_fixed(writing, &state->store, pool);
    if (pool->looks.count > pool->by_wearer.count) {
        json_key(json, pool_keys[POOL_LOOKS]);
        json_begin_array(json);
        VEC_EACH (const pool_look, look, &pool->looks)
            if (!look->wearer) look_write(writing, look->id, look_as_patched(look));
        json_end_array(json);
    }
    json_end_object(json);
}
