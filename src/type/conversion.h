/* Turning a value of one type into a value of another, by a plan that the upgrade has made. A value
 * converts only if nothing is lost. */
#ifndef TYPE_CONVERSION_H
#define TYPE_CONVERSION_H

#include "type/value.h"

/* The plan for one pair of types. Those of recursive types lead back to themselves. */
typedef struct conversion {
    const type *from, *to;
    const char *path; /* under the new names */
    bool verbatim;    /* the same bytes mean the same */
    bool wraps;       /* the old value becomes the one element of the new */
    bool unwraps;     /* the old value is an optional, and what it holds becomes the new */
    /* By old field, case or enum value: its new number, or NOT_FOUND. */
    const uint32_t *numbers;
    const bool *cut; /* likewise: it is renamed to null */
    /* By old field or case, and NULL for one that is gone; else by the new type's fields. */
    const struct conversion **within;
} conversion;

typedef enum on_loss { LOSS_IS_ERROR, LOSS_IS_WARNING, LOSS_IS_SILENT } on_loss;

/* Both contexts share an interner. A refusal is reported once for each cause, and the caller
 * keeps the inherited value in place of what was refused. */
typedef struct converter {
    report *report;
    value_context from, to;
    /* Takes each prototype, table and level that is carried, and gives it its new value. */
    bool (*follow)(void *user, const type *type, void *reference);
    /* The value of an enum that some text now stands for: itself, another, or NULL if it is cut. */
    const char *(*rename)(void *user, const conversion *plan, const char *word);
    void *user;

    on_loss on_loss;
    bool importing;      /* which has no way of its own to accept a loss */
    bool lost;           /* a value has been refused, or cut */
    bool cut;            /* the latest to fail is renamed to null, so a container leaves it out */
    const char *subject; /* whose value it is, for a message; or NULL */
    bool removing;       /* the value is one that an edit removes */
    bool gone;           /* while removing: it names what no longer exists, so it need not stay */
    uint32_t depth, edit_depth;
} converter;

/* `value` starts as a value of the new type, and keeps what the old has no counterpart for. */
INTERNAL bool value_convert(converter *converter, const conversion *plan, const void *old,
                            void *value);

/* The old value's children. False, refusing it, if its handle is wild. */
INTERNAL bool conversion_children(converter *converter, const conversion *plan, const void *old,
                                  children *within);

/* These return false. */
INTERNAL bool conversion_refuse_text(const converter *converter, const conversion *plan,
                                     const char *what, const char *reason);
INTERNAL bool conversion_refuse(const converter *converter, const conversion *plan, const void *old,
                                const char *reason);
INTERNAL bool conversion_refuse_unrelated(const converter *converter, const conversion *plan,
                                          const void *old);
INTERNAL bool conversion_refuse_wild(const converter *converter, const conversion *plan);
/* For an enum value or a case that the new type lacks. It says nothing of one that is cut; and
 * while removing, it only sets `gone`. */
INTERNAL bool conversion_refuse_name(converter *converter, const conversion *plan,
                                     const char *name);

#endif
