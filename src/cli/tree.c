/* tree: the prototypes under their parents, as text or as a graph. */
#include "cli/definitions.h"

#include <string.h>

/* ---- Text ------------------------------------------------------------------------------------ */

/* A kind is given where it is declared. */
static void print_branch(printer *out, const kin_world *world, const branch *branch) {
    kin_proto proto = proto_of(world, branch->subject);
    print_indent(out, branch->depth);
    print(out, "%s", kin_proto_id(world, proto));
    if (!kin_proto_spawnable(world, proto)) print_in(out, STYLE_FAINT, " (abstract)");
    if (store_of(world)->protos.at[proto.bits].kind)
        print_in(out, STYLE_STRONG, " [%s]", kin_kind_name(world, proto.bits));
    if (mixin_of(world, proto, 0).bits) print(out, " + ");
    print_mixins(out, world, proto, false);
    print_end(out);
}

/* ---- DOT ------------------------------------------------------------------------------------- */

/* Prints a quoted string. In a label, Graphviz would take "&lt;" for "<". It keeps names that begin
 * with '%' for itself, so those get a lone backslash in front, which no other name has. */
static void print_quoted(printer *out, const char *text, bool as_label) {
    print(out, "\"%s", !as_label && *text == '%' ? "\\" : "");
    while (*text) {
        int plain = (int)strcspn(text, as_label ? "\"\\&" : "\"\\");
        print(out, "%.*s", plain, text);
        text += plain;
        if (*text == '&')
            print(out, "&amp;");
        else if (*text)
            print(out, "\\%c", *text);
        text += *text != '\0';
    }
    print(out, "\"");
}

/* A node's name is its label, unless Graphviz would show that as something else. */
static void print_node(printer *out, const char *id, bool abstract, buffer *label) {
    buffer_cut(label, 0);
    buffer_add_escaped(label, id);
    print(out, "  ");
    print_quoted(out, id, false);
    if (strcmp(buffer_string(label), id) != 0 || strchr(id, '&') || *id == '%') {
        print(out, " [label=");
        print_quoted(out, buffer_string(label), true);
        print(out, "]");
    }
    print_line(out, "%s;", abstract ? " [style=dashed]" : "");
}

static void print_edge(printer *out, const char *from, const char *to, const char *attributes) {
    print(out, "  ");
    print_quoted(out, from, false);
    print(out, " -> ");
    print_quoted(out, to, false);
    print_line(out, "%s;", attributes);
}

static void print_graph(printer *out, heap *heap, const kin_world *world) {
    buffer label = {.heap = heap};
    print_line(out, "digraph prototypes {");
    print_line(out, "  rankdir=LR;");
    print_line(out, "  node [shape=box];");
    KIN_EACH_PROTO (world, proto) {
        const char *id = kin_proto_id(world, proto);
        kin_proto parent = kin_proto_parent(world, proto), mixin;
        print_node(out, id, !kin_proto_spawnable(world, proto), &label);
        if (parent.bits) print_edge(out, kin_proto_id(world, parent), id, "");
        for (uint32_t i = 0; (mixin = mixin_of(world, proto, i)).bits; i++)
            print_edge(out, kin_proto_id(world, mixin), id, " [style=dotted]");
    }
    print_line(out, "}");
    buffer_free(&label);
}

bool run_tree(session *session) {
    if (!session_load_packs(session)) return false;
    if (session_option(session, OPTION_DOT)) {
        print_graph(&session->out, &session->heap, session->world);
        return true;
    }
    branch_vec tree = list_by_parent(&session->viewer);
    VEC_EACH (const branch, branch, &tree) print_branch(&session->out, session->world, branch);
    vec_free(&session->heap, &tree);
    return true;
}
