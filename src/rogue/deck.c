#include "rogue/deck.h"

#include <stdlib.h>
#include <string.h>

/* ---- A look's content ------------------------------------------------------------------------ */

typedef struct named_edit {
    const char *path;
    const type *type;
    const edit *edit;
} named_edit;

static int compare_edit_paths(const void *a, const void *b) {
    return strcmp(((const named_edit *)a)->path, ((const named_edit *)b)->path);
}

static void write_content(writing *writing, const named_edit *sorted, uint32_t count) {
    json_begin_object(writing->json);
    for (uint32_t i = 0; i < count; i++) {
        json_key(writing->json, sorted[i].path);
        if (sorted[i].edit->is_head)
            json_bool(writing->json, sorted[i].edit->op != EDIT_REMOVE);
        else
            edit_write(writing, sorted[i].type, sorted[i].edit);
    }
    json_end_object(writing->json);
}

kin_text look_content(const store *store, const edit_list *edits) {
    named_edit *sorted = heap_new(store->heap, edits->count, sizeof *sorted);
    if (!sorted) return (kin_text){0};
    uint32_t count = 0;
    GROUPS_EACH(head, edits) {
        const component *component = store_component(store, head->key);
        sorted[count++] = (named_edit){component->name, component->type, head};
        NESTED_EACH(change, head)
        sorted[count++] = (named_edit){component->leaves[change->key].path,
                                       component->leaves[change->key].type, change};
    }
    qsort(sorted, count, sizeof *sorted, compare_edit_paths);

    buffer text = {.heap = store->heap};
    json_writer json;
    json_start(&json, buffer_write, &text, (json_style){0});
    write_content(&(writing){store_context(store), &json, .slots = true}, sorted, count);
    kin_text content = {0};
    if (json_flush(&json)) content = intern_text(store->interner, text.bytes, text.size);
    buffer_free(&text);
    heap_free(store->heap, sorted);
    return content;
}

/* ---- Shuffling ------------------------------------------------------------------------------- */

static bool has(const hashmap *set, kin_text text) {
    return hashmap_get(set, text.bits) != NOT_FOUND;
}

/* Leaves out the empty text, since looks with no name are not namesakes. */
static bool note(deck *deck, hashmap *set, kin_text text) {
    return !text.bits || hashmap_put(deck->store->heap, set, text.bits, 0);
}

static bool note_worn(deck *deck, const look_pool *pool, const index_vec *wearers) {
    VEC_EACH (const uint32_t, wearer, wearers) {
        const look *look = deck->store->protos.at[*wearer].look;
        uint32_t index = hashmap_get(&pool->by_id, look->id.bits);
        const edit_list *edits = index == NOT_FOUND ? &look->edits : &pool->looks.at[index].edits;
        kin_text content = look_content(deck->store, edits);
        if (!content.bits || !note(deck, &deck->seen, content)) return false;
        if (!note(deck, &deck->used_names, look_name(edits))) return false;
    }
    return true;
}

static bool gather(deck *deck, const look_pool *pool) {
    VEC_EACH (const pool_look, look, &pool->looks) {
        if (look->wearer) continue;
        const edit_list *edits = &look->edits;
        kin_text content = look_content(deck->store, edits);
        if (!content.bits) return false;
        if (has(&deck->seen, content)) continue;
        card card = {look, interned_string(deck->store->interner, content),
                     has(&deck->used_names, look_name(edits))};
        if (!note(deck, &deck->seen, content)) return false;
        if (!vec_push(deck->store->heap, &deck->cards, card)) return false;
    }
    VEC_EACH (const card, card, &deck->cards)
        if (!note(deck, &deck->used_names, look_name(&card->look->edits))) return false;
    return true;
}

static int compare_cards(const void *first, const void *second) {
    const card *a = first, *b = second;
    return a->namesake != b->namesake ? a->namesake - b->namesake : strcmp(a->content, b->content);
}

static void shuffle(stream *dice, card *cards, uint32_t count) {
    for (; count > 1; count--) {
        card *picked = &cards[stream_below(dice, count)], last = cards[count - 1];
        cards[count - 1] = *picked;
        *picked = last;
    }
}

bool deck_open(deck *deck, const state *state, uint32_t number, const index_vec *wearers) {
    const store *store = &state->store;
    const look_pool *pool = &state->looks.pools.at[number];
    *deck = (struct deck){
        .store = store,
        .dice = stream_start(state->seed, state->looks.pool_ids.at[number]),
        .namer = {.heap = store->heap, .interner = store->interner, .recipe = &pool->recipe}};
    if (!note_worn(deck, pool, wearers) || !gather(deck, pool)) return false;
    card *cards = deck->cards.at;
    if (!cards) return true;

    qsort(cards, deck->cards.count, sizeof *cards, compare_cards);
    uint32_t fresh = 0;
    while (fresh < deck->cards.count && !cards[fresh].namesake) fresh++;
    shuffle(&deck->dice, cards, fresh);
    shuffle(&deck->dice, cards + fresh, deck->cards.count - fresh);
    return true;
}

/* ---- Drawing --------------------------------------------------------------------------------- */

static bool draw_generated(deck *deck, edit_list *edits) {
    Name name;
    do {
        if (!namer_next(&deck->namer, &deck->dice, &name)) return false;
    } while (has(&deck->used_names, name.text));
    return group_of_name(deck->store->heap, name, true, edits);
}

bool deck_draw(deck *deck, look *look) {
    edit_list *edits = &look->edits;
    heap *heap = deck->store->heap;
    const card *card = deck->next < deck->cards.count ? &deck->cards.at[deck->next] : NULL;
    if ((!card || card->namesake) && draw_generated(deck, edits)) return true;
    if (!card || heap->failed) return false;
    deck->next++;
    look->id = card->look->id;
    VEC_EACH (const edit, edit, look_as_patched(card->look))
        if (!vec_push(heap, edits, *edit)) return false;
    return true;
}

void deck_free(deck *deck) {
    heap *heap = deck->store->heap;
    vec_free(heap, &deck->cards);
    hashmap_free(heap, &deck->seen);
    hashmap_free(heap, &deck->used_names);
    namer_free(&deck->namer);
}
