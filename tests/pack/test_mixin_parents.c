/* Mixins that have a parent or a kind. Each prototype appends its id to a list, to show the order.
 */
#include "pack/packs.h"

#define LINK(id, links) \
    "'" id "': {'abstract': true, " links " 'Tags': {'all': {'append': '" id "'}}},"
#define FAMILY                        \
    LINK("root", "")                  \
    LINK("left", "'parent': 'root',") \
    LINK("trim", "")                  \
    LINK("mid", "'parent': 'root', 'mixins': ['trim'],") LINK("right", "'parent': 'mid',")

#define assert_order(links, wanted)                                                        \
    (assert_clean(PROTOS(FAMILY LINK("x", links))), assert_value("x", "Tags.all", wanted), \
     save_and_load(), open_default_world())

START_TEST(ancestors_apply_first_each_after_its_own_mixins) {
    assert_order("'mixins': ['right'],", "['root','trim','mid','right','x']");
}
END_TEST

START_TEST(an_ancestor_applies_once) {
    assert_order("'parent': 'left', 'mixins': ['right'],",
                 "['root','left','trim','mid','right','x']");
    assert_order("'mixins': ['left', 'right'],", "['root','left','trim','mid','right','x']");
    assert_order("'mixins': ['trim', 'right'],", "['trim','root','mid','right','x']");
    assert_order("'parent': 'mid', 'mixins': ['right'],", "['root','trim','mid','right','x']");
}
END_TEST

START_TEST(a_mixin_that_is_named_applies_even_if_the_parent_had_it) {
    assert_order("'parent': 'mid', 'mixins': ['trim'],", "['root','trim','mid','trim','x']");
    assert_order("'parent': 'left', 'mixins': ['left'],", "['root','left','left','x']");
}
END_TEST

START_TEST(a_mixins_kind_counts_only_where_there_is_none) {
    assert_errors(PROTOS("'m': {'abstract': true, 'kind': 'Flier'}, 'n': {'abstract': true, "
                         "'parent': 'm'},\n'x': {'mixins': ['n']}"),
                  "b.json:3:1: error: x is a Flier, which requires Flying, but it has none\n");
    assert_clean(PROTOS(
        "'m': {'abstract': true, 'kind': 'Flier'}, 'x': {'parent': 'monster', 'mixins': ['m']}"));
}
END_TEST

START_TEST(an_edit_of_a_mixins_ancestor_reaches_its_users) {
    assert_clean(PROTOS(FAMILY "'x': {'mixins': ['right']}"));
    assert_ok(kin_proto_set_field(world, proto("root"), "Tags.all", "{\"append\": \"new\"}"));
    assert_value("x", "Tags.all", "['root','new','trim','mid','right']");
    assert_ok(kin_proto_set_parent(world, proto("right"), proto("left")));
    assert_ok(kin_proto_set_field(world, proto("left"), "Tags.all", "{\"remove\": \"new\"}"));
    assert_value("x", "Tags.all", "['root','left','right']");
    assert_fails(kin_proto_set_parent(world, proto("root"), proto("x")), KIN_ERR_CYCLE, "root");
}
END_TEST

SUITE("mixin parents", open_default_world, close_world,
      ancestors_apply_first_each_after_its_own_mixins, an_ancestor_applies_once,
      a_mixin_that_is_named_applies_even_if_the_parent_had_it,
      a_mixins_kind_counts_only_where_there_is_none, an_edit_of_a_mixins_ancestor_reaches_its_users)
