#include "type/ops.h"

#include <stdio.h>

/* ---- Refusals -------------------------------------------------------------------------------- */

/* A cause is a field and a reason, however many values have it. */
static COLD bool report_loss(const converter *converter, const conversion *plan, const char *what,
                             const char *reason, const char *remedy) {
    report *report = converter->report;
    if (converter->on_loss == LOSS_IS_SILENT ||
        !report_first(report, hash_string(reason, hash_string(plan->path, 0))))
        return false;
    buffer text = {.heap = report->heap};
    if (converter->subject && *converter->subject) buffer_printf(&text, "%s: ", converter->subject);
    if (plan->from->tag == plan->to->tag && plan->numbers)
        buffer_printf(&text, "%s: cannot keep %s: %s", plan->path, what, reason);
    else
        buffer_printf(&text, "%s: cannot convert %s from %s to %s: %s", plan->path, what,
                      type_spell(plan->from).text, type_spell(plan->to).text, reason);
    if (converter->on_loss == LOSS_IS_WARNING)
        report_warning(report, NOWHERE, "%s; the inherited value takes its place. To keep it, %s",
                       buffer_string(&text), remedy);
    else
        report_fail(
            report, KIN_ERR_DATA,
            "%s. To keep it, %s. To take the inherited value, %s with accept_loss (--accept-loss)",
            buffer_string(&text), remedy,
            converter->importing ? "first upgrade the export to this data,"
                                 : "give the game a migration step, or load");
    buffer_free(&text);
    return false;
}

COLD bool conversion_refuse_text(const converter *converter, const conversion *plan,
                                 const char *what, const char *reason) {
    return report_loss(converter, plan, what, reason, "give the field a type that holds it");
}

COLD bool conversion_refuse(const converter *converter, const conversion *plan, const void *old,
                            const char *reason) {
    return conversion_refuse_text(converter, plan,
                                  value_excerpt(&converter->from, plan->from, old).text, reason);
}

bool conversion_refuse_unrelated(const converter *converter, const conversion *plan,
                                 const void *old) {
    return conversion_refuse(converter, plan, old, "the types have nothing in common");
}

bool conversion_refuse_wild(const converter *converter, const conversion *plan) {
    return conversion_refuse_text(converter, plan, "a value",
                                  "the game wrote a bad enum, bool or handle there");
}

static COLD bool refuse_word(converter *converter, const conversion *plan, const char *name,
                             bool cut) {
    converter->gone = converter->removing;
    converter->cut = cut;
    if (converter->gone || converter->cut) return false;
    char reason[160], remedy[400] = "add it to them";
    snprintf(reason, sizeof reason, "\"%.100s\" is not one of the new %s", name,
             plan->to->tag == TYPE_VARIANT ? "cases" : "values");
    if (plan->numbers || (plan->to->tag == TYPE_ENUM && *name && !strchr(name, '.')))
        snprintf(remedy, sizeof remedy,
                 "add it to them, or write \"renames\": {\"values\": {\"%.200s.%.100s\": \"NEW\"}}",
                 plan->path, name);
    return report_loss(converter, plan, "a value", reason, remedy);
}

COLD bool conversion_refuse_name(converter *converter, const conversion *plan, const char *name) {
    return refuse_word(converter, plan, name,
                       plan->cut && plan->cut[names_find(&plan->from->names, name)]);
}

/* ---- Values ---------------------------------------------------------------------------------- */

bool conversion_children(converter *converter, const conversion *plan, const void *old,
                         children *within) {
    *within = value_children(converter->from.interner, plan->from, old);
    return within->rows || (type_is(plan->from, TYPES_BOXED) && !load_u32(old)) ||
           conversion_refuse_wild(converter, plan);
}

static bool convert_unwrapped(converter *converter, const conversion *plan, const void *old,
                              void *value) {
    children within;
    if (!conversion_children(converter, plan, old, &within)) return false;
    if (within.rows) return value_convert(converter, plan->within[0], within.bytes, value);
    if (!plan->to->ops->nullable)
        return conversion_refuse(converter, plan, old, "the new type needs a value");
    memset(value, 0, plan->to->size);
    return true;
}

bool value_convert(converter *converter, const conversion *plan, const void *old, void *value) {
    if (plan->verbatim) return memcpy(value, old, plan->to->size);
    uint32_t nesting = plan->unwraps ? 1 : type_nesting(plan->to);
    if (converter->depth + nesting > KIN_MAX_VALUE_DEPTH)
        return conversion_refuse_text(converter, plan, "a value", "it would be nested too deeply");
    converter->depth += nesting;
    bool ok = plan->unwraps            ? convert_unwrapped(converter, plan, old, value)
              : plan->to->ops->convert ? plan->to->ops->convert(converter, plan, old, value)
                                       : conversion_refuse_unrelated(converter, plan, old);
    converter->depth -= nesting;
    converter->lost |= !ok;
    return ok;
}

bool convert_spelt(converter *converter, const conversion *plan, const void *old, void *value) {
    const type *from = plan->from, *to = plan->to;
    uint32_t words = TYPE_BIT(TYPE_ENUM) | TYPE_BIT(TYPE_TEXT) | TYPE_BIT(TYPE_DICE) | TYPES_ID;
    if (!type_is(from, words | (to->tag == TYPE_DICE ? TYPES_INTEGER : 0)))
        return conversion_refuse_unrelated(converter, plan, old);
    short_text space;
    const char *word = from->ops->spell(&converter->from, from, old, &space);
    if (!word) return conversion_refuse_wild(converter, plan);
    if (plan->numbers) {
        uint32_t number = plan->numbers[load_u32(old)];
        if (number == NOT_FOUND) return conversion_refuse_name(converter, plan, word);
        store_u32(value, number);
        return true;
    }
    if (to->ops->parse(&converter->to, to, word, value))
        return !type_is(to, TYPES_ID) || !*word || converter->follow(converter->user, to, value);
    if (converter->to.heap->failed) return false;
    if (to->tag != TYPE_ENUM) return conversion_refuse(converter, plan, old, "it does not fit");
    const char *renamed = converter->rename(converter->user, plan, word);
    return (renamed && to->ops->parse(&converter->to, to, renamed, value)) ||
           refuse_word(converter, plan, word, !renamed);
}
