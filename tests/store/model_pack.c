#include "store/model_pack.h"

#include <check.h>
#include <stdio.h>

int roll(dice *dice, int sides) {
    dice->state = dice->state * 6364136223846793005U + 1442695040888963407U;
    return (int)((dice->state >> 33) % (uint64_t)sides);
}

int32_t random_field(dice *dice, int component, int field) {
    if (!has_bounds(component) || field == EXTRA) return roll(dice, 6);
    if (field == LOW) return roll(dice, 7) - 3;
    return roll(dice, 30) ? HIGH_DEFAULT + 5 * roll(dice, 4) : (HIGH_MAX + 1) * roll(dice, 2);
}

value random_value(dice *dice, int component) {
    value result = {.present = true};
    for (int i = 0; i < model_components[component].field_count; i++)
        result.fields[i] = random_field(dice, component, i);
    return result;
}

model_edit random_change(dice *dice, int component, int field) {
    model_edit edit = {SETS, component, field, random_field(dice, component, field), 0};
    if (model_components[component].fields[field].sort != NUMBER || roll(dice, 2)) return edit;
    edit.op = ADJUSTS;
    edit.halves = 1 + roll(dice, 3);
    edit.number = roll(dice, 7) - 2;
    return edit;
}

static phrase change_json(const model_edit *edit) {
    if (edit->op == SETS) return json_for(edit->component, edit->field, edit->number);
    phrase result;
    snprintf(result.text, sizeof result.text, "{\"scale\": %g, \"add\": %d}", 0.5 * edit->halves,
             edit->number);
    return result;
}

named_edit name_edit(const model_edit *edit, bool whole) {
    const model_component *type = &model_components[edit->component];
    const char *field = type->fields[edit->field].name;
    named_edit named;
    snprintf(named.path, sizeof named.path, "%s%s%s", type->name, whole ? "" : ".",
             whole ? "" : field);
    if (whole)
        snprintf(named.json, sizeof named.json, "{\"%s\": %s}", field, change_json(edit).text);
    else
        snprintf(named.json, sizeof named.json, "%s", change_json(edit).text);
    return named;
}

static void add_random_group(dice *dice, model_edits *edits, int component, bool required) {
    int choice = roll(dice, 40);
    if (!required && choice >= 16) return;
    model_op op = choice == 0 ? REMOVES : choice == 1 ? RESETS : ADDS;
    edits->at[edits->count++] = (model_edit){.op = op, .component = component};
    for (int i = 0; op != REMOVES && i < model_components[component].field_count; i++)
        if (!roll(dice, 3)) edits->at[edits->count++] = random_change(dice, component, i);
}

static void draw_skeleton(dice *dice, model_proto *at) {
    at[TOUGH].abstract = at[GIANT].abstract = at[WINGED].abstract = true;
    *(roll(dice, 2) ? &at[GIANT].parent : at[GIANT].mixins) = TOUGH;
    at[WINGED].parent = roll(dice, 3) ? NO_PROTO : roll(dice, 2) ? TOUGH : ITEM;
    at[MONSTER] = (model_proto){.abstract = true, .kind = KIN_KIND_Creature};
    at[GOBLIN].parent = MONSTER;
    at[ORC].parent = MONSTER + roll(dice, 2);
    at[CHIEF] = (model_proto){.parent = MONSTER + roll(dice, 3), .kit = {BAG, HELMET}};
    at[ITEM].abstract = true;
    at[COIN].parent = ITEM;
    at[BAG] = (model_proto){.parent = ITEM, .kit = {COIN, HEALING, COIN}};
    at[HELMET] = (model_proto){.parent = roll(dice, 2) ? ITEM : NO_PROTO, .kind = KIN_KIND_Gear};
    at[POTION] = (model_proto){.parent = ITEM, .abstract = true};
    at[HEALING].parent = at[POISON].parent = POTION;
    at[SPEED].parent = POTION + roll(dice, 2);
}

void random_files(dice *dice, model_protos *files) {
    *files = (model_protos){.count = FIRST_MADE};
    draw_skeleton(dice, files->at);
    for (model_proto *proto = files->at + 1; proto < files->at + FIRST_MADE; proto++) {
        for (int i = 0; i < COMPONENTS; i++)
            if (model_components[i].policy != INSTANCE)
                add_random_group(dice, &proto->file, i, requires_component(proto->kind, i));
        int first = roll(dice, 3), count = proto > files->at + WINGED ? roll(dice, 6) - 2 : 0;
        for (int i = 0; i < count; i++) proto->mixins[i] = TOUGH + (first + i) % 3;
    }
}

static void write_ids(FILE *out, const char *key, const int *ids) {
    if (!ids[0]) return;
    fprintf(out, "\"%s\": [", key);
    for (int i = 0; i < MAX_LINKS && ids[i]; i++) fprintf(out, "\"%s\", ", model_id(ids[i]));
    fputs("], ", out);
}

static void write_edits(FILE *out, const model_edits *edits) {
    const model_edit *end = edits->at + edits->count;
    fputs("\"reset\": [", out);
    for (const model_edit *edit = edits->at; edit < end; edit++)
        if (edit->op == RESETS) fprintf(out, "\"%s\", ", model_components[edit->component].name);
    fputs("], ", out);
    for (const model_edit *edit = edits->at; edit < end;) {
        const model_component *type = &model_components[edit->component];
        bool removes = edit->op == REMOVES;
        fprintf(out, "\"%s\": %s", type->name, removes ? "null" : "{");
        for (edit++; edit < end && edit->op >= SETS; edit++)
            fprintf(out, "\"%s\": %s, ", type->fields[edit->field].name, change_json(edit).text);
        fputs(removes ? ", " : "}, ", out);
    }
}

static void write_proto(FILE *out, const model_proto *proto) {
    if (proto->parent) fprintf(out, "\"parent\": \"%s\", ", model_id(proto->parent));
    if (proto->abstract) fputs("\"abstract\": true, ", out);
    if (proto->kind)
        fprintf(out, "\"kind\": \"%s\", ", proto->kind == KIN_KIND_Gear ? "Gear" : "Creature");
    write_ids(out, "mixins", proto->mixins);
    write_ids(out, "contains", proto->kit);
    write_edits(out, &proto->file);
}

char *pack_text(const model_protos *files) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    ck_assert_ptr_nonnull(out);
    fputs("{\"prototypes\": {\n", out);
    for (int i = 1; i < FIRST_MADE; i++) {
        fprintf(out, "\"%s\": {", model_id(i));
        write_proto(out, &files->at[i]);
        fputs("},\n", out);
    }
    fputs("},\n\"tables\": {\"loot\": {\"entries\": [\"coin\", \"bag\", \"poison\", \"speed\"]}},\n"
          "\"appearances\": {\"potions\": {\"of\": \"potion\", \"looks\": [\n",
          out);
    for (int look = FIRST_LOOK; look < FIRST_LOOK + LOOKS; look++)
        fprintf(out, "{\"Name\": {\"text\": \"%s\"}, \"Armor\": {\"low\": %d}},\n",
                text_for(look).text, look);
    fputs("]}}}\n", out);
    ck_assert_int_eq(fclose(out), 0);
    return text;
}
