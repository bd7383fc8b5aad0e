/* A game whose own functions have names that a library might use inside. */
#include <kindred.h>

int map_get(int key);
int hashmap_get(int key);

int map_get(int key) {
    return key + 1;
}

int hashmap_get(int key) {
    return key + 2;
}

int main(void) {
    kin_world *world = kin_world_new(NULL);
    if (!world) return 1;
    kin_entity hero = kin_create(world);
    bool ok = kin_set_label(world, "hero", hero) == KIN_OK &&
              kin_same(kin_labelled(world, "hero"), hero) && map_get(hashmap_get(0)) == 3;
    kin_world_free(world);
    return !ok;
}
