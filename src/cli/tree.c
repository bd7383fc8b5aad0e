/* tree: the prototypes under their parents, as text or as a graph. */
#include "cli/output.h"

#include <string.h>

/* ---- Text ------------------------------------------------------------------------------------ */

static void print_branch(printer *out, const store *store, uint32_t number, uint32_t depth) {
    const proto *proto = &store->protos.at[number];
    print_indent(out, depth);
    print(out, "%s", proto_id(store, number));
    if (proto->abstract) print_in(out, STYLE_FAINT, " (abstract)");
    if (proto->kind) print_in(out, STYLE_STRONG, " [%s]", kind_name(store, proto->truth));
    if (proto->mixins.count) print(out, " + ");
    print_protos(out, store, &proto->mixins);
    print_end(out);
}

static void print_family(printer *out, const store *store, uint32_t root) {
    uint32_t depth = 0;
    for (uint32_t number = root, next; number; number = next) {
        print_branch(out, store, number, depth);
        next = proto_walk(store, root, number);
        if (!next) return;
        depth++;
        for (; number != store->protos.at[next].parent; depth--)
            number = store->protos.at[number].parent;
    }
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

static void print_graph(printer *out, heap *heap, const store *store) {
    buffer label = {.heap = heap};
    print_line(out, "digraph prototypes {");
    print_line(out, "  rankdir=LR;");
    print_line(out, "  node [shape=box];");
    VEC_EACH (const uint32_t, number, &store->proto_order) {
        const proto *proto = &store->protos.at[*number];
        const char *id = proto_id(store, *number);
        print_node(out, id, proto->abstract, &label);
        if (proto->parent) print_edge(out, proto_id(store, proto->parent), id, "");
        VEC_EACH (const uint32_t, mixin, &proto->mixins)
            print_edge(out, proto_id(store, *mixin), id, " [style=dotted]");
    }
    print_line(out, "}");
    buffer_free(&label);
}

bool run_tree(session *session) {
    if (!session_load_packs(session)) return false;
    const store *store = session_store(session);
    if (session_option(session, OPTION_DOT)) {
        print_graph(&session->out, &session->heap, store);
        return true;
    }
    VEC_EACH (const uint32_t, number, &store->proto_order)
        if (!store->protos.at[*number].parent) print_family(&session->out, store, *number);
    return true;
}
