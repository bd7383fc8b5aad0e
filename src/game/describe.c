/* What the hero can tell of an item, a creature or a cell. Nothing here gives a secret away. */
#include "game.h"

#include <kindred/reflect.h>

enum { MAX_ELEMENTS = 64 };

/* A mod may have added it, so the name comes from the world. */
const char *element_name(const kin_world *w, Element element) {
    kin_member all[MAX_ELEMENTS];
    size_t count = kin_type_members(w, kin_type_find(w, "Element"), all, MAX_ELEMENTS);
    return (size_t)element < count && (size_t)element < MAX_ELEMENTS ? all[element].name : "magic";
}

static void add(phrase *line, phrase more) {
    if (*more.text) *line = words("%s%s%s", line->text, *line->text ? "  " : "", more.text);
}

static phrase description(const kin_world *w, const Name *name) {
    return words("%s", name ? kin_string(w, name->description) : "");
}

/* An unknown item's Name is its look's, so its description tells nothing. Its Stats would. Those of
 * untried gear are shown bare, as they are before any mixin. */
phrase item_details(const kin_world *w, kin_entity item) {
    phrase line = {""};
    Stats stats = {0};
    if (untried(w, item))
        kin_bare(w, item, Stats, &stats);
    else if (kin_get(w, item, Stats))
        stats = stats_of(w, item);
    for (int i = 0; i < STAT_COUNT && !kin_unknown(w, kin_parent(w, item)); i++) {
        stat_value stat = stat_at(stats, i);
        if (stat.amount) add(&line, words("%+d %s", stat.amount, stat.name));
    }
    if (untried(w, item)) line = words("%s if plain (untried)", line.text);
    add(&line, description(w, kin_get(w, item, Name)));
    return line;
}

static void describe_creature(const kin_world *w, kin_entity e, phrase lines[LOOK_LINES]) {
    const Health *health = kin_get(w, e, Health);
    const Brain *brain = kin_get(w, e, Brain);
    lines[0] = words("%s%s, with %d of %d health.", kin_same(e, player(w)) ? "you, " : "",
                     some(w, e, 1).text, health->hp, health->max);
    if (brain && brain->mood == Mood_asleep) add(&lines[0], words("Asleep."));
    for (int i = 0; i < STAT_COUNT; i++) {
        stat_value stat = stat_at(stats_of(w, e), i);
        if (stat.amount) add(&lines[1], words("%s %d", stat.name, stat.amount));
    }
    const Resist *resist = kin_get(w, e, Resist);
    KIN_EACH_KEY (w, entry, resist ? resist->to : (Resists){0}, Resists)
        add(&lines[2], words("%s %s (%d%%).", entry->value < 0 ? "Fears" : "Resists",
                             element_name(w, entry->key), entry->value));
    KIN_EACH_IN (w, held, e)
        if (kin_kind_of(w, held) == KIN_KIND_Condition)
            add(&lines[2], words("Is %s.", kin_name(w, held)));
    add(&lines[2], description(w, kin_get(w, e, Name)));
}

void describe_cell(kin_world *w, kin_place at, phrase lines[LOOK_LINES]) {
    for (int i = 0; i < LOOK_LINES; i++) lines[i] = (phrase){""};
    kin_entity creature = creature_at(w, at), thing = thing_at(w, at);
    const char *memory = kin_proto_name(w, remembered(w, at));
    if (!cell_is(w, at, VISIBLE)) {
        lines[0] = *memory ? words("You remember: %s.", memory) : words("You have not seen that.");
    } else if (kin_alive(w, creature)) {
        describe_creature(w, creature, lines);
    } else if (kin_alive(w, thing)) {
        lines[0] = words("%s.", item_name(w, thing).text);
        lines[1] = item_details(w, thing);
        KIN_EACH_AT (w, e, at.level, at.x, at.y)
            if (!kin_same(e, thing)) add(&lines[2], words("Also %s.", item_name(w, e).text));
    } else {
        lines[0] = words("%s.", kin_proto_name(w, terrain_at(w, at)));
        lines[1] = description(w, kin_proto_get(w, terrain_at(w, at), Name));
    }
    lines[0] = capitalized(lines[0]);
}
