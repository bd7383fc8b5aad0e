#include "cli/listings.h"

#include <stdlib.h>
#include <string.h>

word_vec list_names_of(viewer *viewer, kin_listing listing) {
    word_vec list = {0};
    size_t count = kin_names(viewer->world, listing, NULL, 0);
    if (count && vec_reserve(viewer->heap, &list, count))
        list.count = (uint32_t)kin_names(viewer->world, listing, list.at, count);
    return list;
}

void add_within(viewer *viewer, kin_entity entity, subject_vec *found) {
    const kin_world *world = viewer->world;
    kin_size size = kin_level_size(world, entity);
    KIN_EACH_IN (world, item, entity) (void)vec_push(viewer->heap, found, item.bits);
    KIN_EACH_WITHIN (world, occupant, entity, 0, 0, size.width, size.height)
        (void)vec_push(viewer->heap, found, occupant.bits);
}

/* ---- Trees ----------------------------------------------------------------------------------- */

/* Appends the children of one subject; or of 0, the roots. */
typedef void child_lister(void *user, kin_subject parent, subject_vec *children);

/* A tree may be far deeper than the stack. */
static branch_vec list_tree(heap *heap, kin_subject root, child_lister *list, void *user) {
    branch_vec tree = {0}, pending = {0};
    subject_vec children = {0};
    (void)vec_push(heap, &pending, (branch){root, 0});
    while (pending.count && !heap->failed) {
        branch next = pending.at[--pending.count];
        if (next.subject) (void)vec_push(heap, &tree, next);
        list(user, next.subject, &children);
        for (; children.count; children.count--)
            (void)vec_push(heap, &pending,
                           (branch){*vec_last(&children), next.depth + (next.subject != 0)});
    }
    vec_free(heap, &pending);
    vec_free(heap, &children);
    return tree;
}

static void list_placed(void *user, kin_subject parent, subject_vec *children) {
    viewer *viewer = user;
    if (parent) {
        add_within(viewer, (kin_entity){parent}, children);
        return;
    }
    KIN_EACH_ENTITY (viewer->world, entity)
        if (!container_of(kin_where(viewer->world, entity)).bits)
            (void)vec_push(viewer->heap, children, entity.bits);
}

branch_vec list_by_place(viewer *viewer, kin_entity root) {
    return list_tree(viewer->heap, root.bits, list_placed, viewer);
}

/* By kin_proto.bits: chains of siblings, in the order of their ids. */
typedef struct families {
    heap *heap;
    struct family {
        uint32_t first_child, last_child, next_sibling;
    } * of;
} families;

static void list_children(void *user, kin_subject parent, subject_vec *children) {
    const families *all = user;
    for (uint32_t child = all->of[parent].first_child; child; child = all->of[child].next_sibling)
        (void)vec_push(all->heap, children, child);
}

branch_vec list_by_parent(viewer *viewer) {
    const kin_world *world = viewer->world;
    size_t greatest = 0;
    KIN_EACH_PROTO (world, proto)
        if (proto.bits > greatest) greatest = proto.bits;
    families all = {viewer->heap, heap_new(viewer->heap, greatest + 1, sizeof *all.of)};
    if (!all.of) return (branch_vec){0};
    KIN_EACH_PROTO (world, proto) {
        struct family *parent = &all.of[kin_proto_parent(world, proto).bits];
        *(parent->last_child ? &all.of[parent->last_child].next_sibling : &parent->first_child) =
            proto.bits;
        parent->last_child = proto.bits;
    }
    branch_vec tree = list_tree(viewer->heap, 0, list_children, &all);
    heap_free(viewer->heap, all.of);
    return tree;
}

/* ---- Labels ---------------------------------------------------------------------------------- */

static int compare_words(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

label_index index_labels(viewer *viewer) {
    label_index index = {.labels = list_names_of(viewer, KIN_ALL_LABELS)};
    uint32_t count = index.labels.count;
    if (count) qsort(index.labels.at, count, sizeof *index.labels.at, compare_words);
    index.next = heap_new(viewer->heap, count, sizeof *index.next);
    while (index.next && count-- > 0) {
        kin_entity entity = kin_labelled(viewer->world, index.labels.at[count]);
        index.next[count] = hashmap_get(&index.first, entity.bits);
        hashmap_put(viewer->heap, &index.first, entity.bits, count);
    }
    return index;
}

void label_index_free(heap *heap, label_index *index) {
    vec_free(heap, &index->labels);
    hashmap_free(heap, &index->first);
    heap_free(heap, index->next);
}
