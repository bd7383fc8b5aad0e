#include "pack/clashes.h"

#include "pack/splices.h"
#include "type/ops.h"

/* Something that can be set. They form a tree: a definition, its components and directives, their
 * fields, and so on down. */
typedef struct setting_target {
    uint32_t above;   /* NOT_FOUND for a definition */
    uint32_t key;     /* as in an edit */
    const char *name; /* NULL where the key says it */
    const type *type; /* NULL unless it is a component or part of one */
    uint32_t latest;  /* its setting, or NOT_FOUND */
} setting_target;

typedef struct setting {
    const definition *by;
    uint32_t target;
    bool outdone; /* by its own pack */
    /* A MERGE starts afresh if it `resets`; else it only sees to it that a component is there. For
     * a target with no type, a SET holds the hash of the JSON. */
    edit edit;
} setting;

/* ---- Noting ---------------------------------------------------------------------------------- */

/* The target's number, or NOT_FOUND if memory runs out. */
static uint32_t find_setting_target(clash_finder *finder, setting_target wanted) {
    heap *heap = finder->reading->context.heap;
    if (heap->failed) return NOT_FOUND;
    uint64_t hash = (uint64_t)wanted.above << 32 | wanted.key;
    if (wanted.name) hash = hash_string(wanted.name, hash);
    uint32_t number = hashmap_get(&finder->numbers, hash);
    if (number != NOT_FOUND) return number;
    number = finder->targets.count;
    wanted.latest = NOT_FOUND;
    if (wanted.name) wanted.name = arena_string(heap, &finder->arena, wanted.name);
    return vec_push(heap, &finder->targets, wanted) &&
                   hashmap_put(heap, &finder->numbers, hash, number)
               ? number
               : NOT_FOUND;
}

static void add_setting(clash_finder *finder, const definition *by, uint32_t target, edit edit) {
    if (target == NOT_FOUND || !vec_push(finder->reading->context.heap, &finder->settings,
                                         (setting){.by = by, .target = target, .edit = edit}))
        return;
    uint32_t *latest = &finder->targets.at[target].latest;
    setting *before = *latest == NOT_FOUND ? NULL : &finder->settings.at[*latest];
    if (before && before->by->file->pack == by->file->pack) before->outdone = true;
    *latest = finder->settings.count - 1;
}

static void note_edit(clash_finder *finder, const definition *by, uint32_t above, const type *type,
                      const edit *edit) {
    uint32_t target = find_setting_target(
        finder, (setting_target){.above = above, .key = edit->key, .type = type});
    if (edit->op == EDIT_SET || edit->op == EDIT_REMOVE) {
        add_setting(finder, by, target, *edit);
    } else if (edit->resets) {
        add_setting(finder, by, target, (struct edit){.at = edit->at, .resets = true});
    } else if (edit->is_head && edit_is_empty(edit)) {
        setting_target presence = {.above = target, .key = NOT_FOUND};
        add_setting(finder, by, find_setting_target(finder, presence), *edit);
    }
    NESTED_EACH(child, edit)
    note_edit(finder, by, target, edit_child_type(type, child->key), child);
}

static void note_member(clash_finder *finder, const definition *by, uint32_t target,
                        const json_node *member) {
    if (edits_entries(member)) return;
    json_text text = json_text_of(reading_tree(finder->reading), member);
    add_setting(finder, by, target,
                (edit){.op = EDIT_SET,
                       .operand.small = hash_bytes(text.bytes, text.size, 0),
                       .at = reading_key_at(finder->reading, member)});
}

static bool is_one_of(const char *key, const char **words, uint32_t count) {
    return names_find_loosely(&(names){.at = words, .count = count}, key) != NOT_FOUND;
}

/* In a legend, "$" is a character. */
static bool is_remark_key(const char *key) {
    return is_comment_key(key) && key[1];
}

static void note_directive(clash_finder *finder, const definition *by, uint32_t above,
                           const json_node *member) {
    const char *setting_nothing[] = {"patch",   "replace", "reset",  "mixins",
                                     "entries", "looks",   "legends"};
    const char *merging[] = {"legend", "fixed"};
    const char *key = json_key_of(member);
    if (is_remark_key(key) || is_one_of(key, setting_nothing, COUNT_OF(setting_nothing))) return;
    uint32_t target = find_setting_target(finder, (setting_target){.above = above, .name = key});
    if (json_type_of(member) != JSON_OBJECT || !is_one_of(key, merging, COUNT_OF(merging))) {
        note_member(finder, by, target, member);
        return;
    }
    JSON_EACH (item, member) {
        setting_target within = {.above = target, .name = json_key_of(item)};
        if (!is_remark_key(within.name))
            note_member(finder, by, find_setting_target(finder, within), item);
    }
}

static bool edits_component(const clash_finder *finder, const json_node *member) {
    const names *components = finder->reading->components;
    const char *key = json_key_of(member);
    return (json_type_of(member) == JSON_OBJECT || json_type_of(member) == JSON_NULL) &&
           (names_find(components, key) != NOT_FOUND ||
            names_find_loosely(components, key) != NOT_FOUND);
}

void clashes_note(clash_finder *finder, const definition *definition, const json_node *node,
                  const edit_list *edits) {
    uint32_t root = find_setting_target(
        finder, (setting_target){.above = NOT_FOUND, .key = definition->number});
    if (root == NOT_FOUND || json_type_of(node) != JSON_OBJECT) return;
    if (definition->replaces)
        add_setting(finder, definition, root, (edit){.at = definition->at, .resets = true});
    JSON_EACH (member, node)
        if (!edits || !edits_component(finder, member))
            note_directive(finder, definition, root, member);
    if (!edits) return;
    const component *components = finder->reading->context.schema->components.at;
    GROUPS_EACH(head, edits) note_edit(finder, definition, root, components[head->key].type, head);
}

/* ---- Judging --------------------------------------------------------------------------------- */

/* What a setting makes of a target, which is its own or lies below that. NULL for nothing. */
static const void *value_set_at(const clash_finder *finder, const setting *setting,
                                uint32_t number) {
    const value_context *context = &finder->reading->context;
    const setting_target *target = &finder->targets.at[number];
    if (number != setting->target) {
        const void *whole = value_set_at(finder, setting, target->above);
        return whole && target->type
                   ? edit_child(context, finder->targets.at[target->above].type, whole, target->key)
                   : whole;
    }
    if (setting->edit.op == EDIT_REMOVE) return NULL;
    if (!target->type) return &setting->edit.operand.small;
    if (setting->edit.op == EDIT_SET)
        return edit_value(context->interner, target->type, &setting->edit);
    const setting_target *above = &finder->targets.at[target->above];
    if (!above->type) return target->type->initial;
    return edit_child(context, above->type, above->type->initial, target->key);
}

/* The target of `outer` is that of `inner`, or lies above it. */
static bool settings_agree(const clash_finder *finder, const setting *outer, const setting *inner) {
    if (finder->targets.at[outer->target].above == NOT_FOUND) return false; /* it replaces all */
    const type *type = finder->targets.at[inner->target].type;
    const void *a = value_set_at(finder, outer, inner->target);
    const void *b = value_set_at(finder, inner, inner->target);
    if (!a || !b) return a == b;
    if (type) return value_equal(finder->reading->context.interner, type, a, b);
    return inner->edit.op != EDIT_SET || inner->edit.operand.small == outer->edit.operand.small;
}

static bool are_ordered(clash_finder *finder, data_file *earlier, data_file *later) {
    heap *heap = finder->reading->context.heap;
    return earlier->pack == later->pack ||
           load_order_follows(finder->order, heap, later, earlier->pack) ||
           load_order_follows(finder->order, heap, earlier, later->pack);
}

/* `below` is the trail from the target on down, whose first step is yet to be given its `above`. */
static trail_text spell_target(const clash_finder *finder, uint32_t number, trail *below,
                               const trail *end) {
    const setting_target *target = &finder->targets.at[number];
    if (target->above == NOT_FOUND) return end ? trail_spell(end) : (trail_text){"it"};
    const value_context *context = &finder->reading->context;
    const setting_target *above = &finder->targets.at[target->above];
    bool has_no_step =
        above->type && (!target->type || above->type->ops->addressing == PASSES_THROUGH);
    if (has_no_step) return spell_target(finder, target->above, below, end);
    trail step;
    if (target->name)
        step = above->name ? *TRAIL_KEY(NULL, target->name) : *TRAIL_START(target->name);
    else if (above->type)
        step = edit_child_trail(context, above->type, target->key, NULL);
    else
        step = *TRAIL_START(context->schema->components.at[target->key].name);
    if (below) below->above = &step;
    return spell_target(finder, target->above, &step, end ? end : &step);
}

static uint64_t hash_position(position at, uint64_t seed) {
    const uint64_t parts[] = {(uintptr_t)at.path, at.line, at.column};
    return hash_bytes(parts, sizeof parts, seed);
}

/* One member can be several settings, as for a field that several cases of a variant have. */
static void warn_of_clash(clash_finder *finder, const setting *loser, const setting *winner,
                          uint32_t target) {
    uint64_t pair = hash_position(winner->edit.at, hash_position(loser->edit.at, 0));
    if (are_ordered(finder, loser->by->file, winner->by->file) ||
        !report_first(finder->reading->report, pair))
        return;
    const data_pack *packs = finder->order->packs.at;
    const char *lost = packs[loser->by->file->pack].manifest.id;
    const char *won = packs[winner->by->file->pack].manifest.id;
    bool replaced = finder->targets.at[winner->target].above == NOT_FOUND;
    position at = loser->edit.at;
    trail_text what = spell_target(finder, target, NULL, NULL);
    finder->reading->subject = winner->by->id;
    reading_warning(
        finder->reading, winner->edit.at,
        "pack \"%s\" %s %s here, and pack \"%s\" %s %s%s at %s:%u:%u; \"%s\" wins, only "
        "by the order given; to settle that, add \"after\": [\"%s\"] to its manifest",
        won, replaced ? "replaces" : "sets", replaced ? "it" : what.text, lost,
        replaced && loser->target == winner->target ? "replaces" : "sets",
        replaced ? what.text : "it", replaced ? "" : " otherwise", at.path, at.line, at.column, won,
        lost);
    finder->reading->subject = NULL;
}

/* The last setting of this target or of any above it, or NULL. */
static const setting *last_setting_over(const clash_finder *finder, uint32_t number) {
    const setting *last = NULL;
    for (; number != NOT_FOUND; number = finder->targets.at[number].above) {
        uint32_t latest = finder->targets.at[number].latest;
        if (latest != NOT_FOUND && (!last || &finder->settings.at[latest] > last))
            last = &finder->settings.at[latest];
    }
    return last;
}

static void judge_setting(clash_finder *finder, const setting *own) {
    const setting_target *target = &finder->targets.at[own->target];
    /* To be replaced is no clash for a definition, unless it is a replacement itself. */
    if (own->outdone || (own->by->dropped && !own->by->patch && target->above != NOT_FOUND)) return;
    const setting *last = last_setting_over(finder, own->target);
    if (last != own) {
        if (!settings_agree(finder, last, own)) warn_of_clash(finder, own, last, own->target);
        return;
    }
    /* It stands, and may undo part of a whole value, or a removal. */
    const setting *whole = last_setting_over(finder, target->above);
    if (whole && whole->edit.op != EDIT_MERGE && !settings_agree(finder, whole, own))
        warn_of_clash(finder, whole, own, own->target);
}

void clashes_finish(clash_finder *finder) {
    heap *heap = finder->reading->context.heap;
    VEC_EACH (const setting, own, &finder->settings)
        if (!heap->failed) judge_setting(finder, own);
    vec_free(heap, &finder->targets);
    vec_free(heap, &finder->settings);
    hashmap_free(heap, &finder->numbers);
    arena_free(heap, &finder->arena);
}
