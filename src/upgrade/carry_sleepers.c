/* Carrying over what sleeps, with one block awake at a time. Each is roused twice, since no value
 * can be given until all have asked for the definitions that they need. */
#include "save/sleep.h"
#include "upgrade/carry.h"

typedef bool block_step(carrier *carrier, const block *block);

/* Rousing a block and putting it back moves it to the end of the list. */
static bool take_each_block(carrier *carrier, block_step *step) {
    state *from = carrier->sleepers;
    const carry_batch awake = carrier->batch;
    bool ok = true;
    for (uint32_t i = from ? from->blocks.all.count : 0; ok && i-- > 0;) {
        const block *block = from->blocks.all.at[i];
        carrier->batch = (carry_batch){.runs = block->slots};
        ok = rouse_within(from, block->root) && carry_bare_values(carrier) &&
             carry_population_within(carrier, block->root) && step(carrier, block);
        carry_cover_values(carrier);
        roused_sleep(from, false);
    }
    carrier->batch = awake;
    return ok;
}

void carry_ask_for_listed(carrier *carrier) {
    if (!carrier->sleepers) return;
    VEC_EACH (block *const, each, &carrier->sleepers->blocks.all)
        for (int list = 0; list < BLOCK_LISTS; list++)
            VEC_EACH (const uint32_t, old, &(*each)->protos[list])
                carry_proto(carrier, (kin_proto){*old});
}

static bool ask_for_block(carrier *carrier, const block *block) {
    if (!carry_ask_for_batch(carrier)) return false;
    sleepers_discard(carrier->to, block);
    return true;
}

bool carry_ask_for_sleepers(carrier *carrier) {
    return take_each_block(carrier, ask_for_block);
}

static bool give_block(carrier *carrier, const block *block) {
    return carry_give_batch(carrier) && sleep_within(carrier->to, block->root);
}

bool carry_sleepers(carrier *carrier) {
    return take_each_block(carrier, give_block);
}
