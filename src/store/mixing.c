#include "store/mixing.h"

bool store_mix(store *store, uint32_t slot, uint32_t mixin, kin_entity source) {
    (void)slot, (void)source;
    return report_fail(store->report, KIN_ERR_VALUE, "%s cannot yet be mixed in during play",
                       proto_id(store, mixin));
}
