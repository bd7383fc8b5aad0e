#include "cli/inspect/inspector.h"

#include "cli/inspect/actions.h"
#include "cli/inspect/captions.h"
#include "cli/inspect/jumps.h"
#include "cli/inspect/saving.h"

bool inspector_init(inspector *inspector, kin_world *world, kin_allocator allocator,
                    const char *path) {
    heap *heap = &inspector->heap;
    *inspector = (struct inspector){.world = world,
                                    .heap = heap_from(allocator),
                                    .viewer = {.world = world, .heap = heap},
                                    .path.heap = heap,
                                    .sheet = {.viewer = &inspector->viewer},
                                    .leap = 1,
                                    .details.heap = heap,
                                    .line.text.heap = heap,
                                    .message.heap = heap};
    inspector->tree = kin_count(world) ? &inspector->entities : &inspector->prototypes;
    if (!buffer_add_string(&inspector->path, path) ||
        !buffer_reserve(&inspector->message, 64) || /* enough to say that memory has run out */
        !tree_view_init(&inspector->entities, &inspector->viewer, false) ||
        !tree_view_init(&inspector->prototypes, &inspector->viewer, true))
        return false;
    inspector->sheet.labels = index_labels(&inspector->viewer);
    action_show(inspector);
    saving_begin(inspector);
    return !heap->failed;
}

void inspector_free(inspector *inspector) {
    tree_view_free(&inspector->entities);
    tree_view_free(&inspector->prototypes);
    sheet_free(&inspector->sheet);
    viewer_free(&inspector->viewer);
    vec_free(&inspector->heap, &inspector->bookmarks);
    buffer_free(&inspector->path);
    buffer_free(&inspector->details);
    buffer_free(&inspector->line.text);
    buffer_free(&inspector->message);
}

/* ---- Browsing -------------------------------------------------------------------------------- */

static int as_arrow(int key) {
    switch (key) {
    case 'h': return PRESS_LEFT;
    case 'j': return PRESS_DOWN;
    case 'k': return PRESS_UP;
    case 'l': return PRESS_RIGHT;
    case 'g': return PRESS_HOME;
    case 'G': return PRESS_END;
    default: return key;
    }
}

static uint32_t moved(uint32_t cursor, uint32_t count, uint32_t leap, int key) {
    int64_t to = cursor;
    if (key == PRESS_UP) to--;
    if (key == PRESS_DOWN) to++;
    if (key == PRESS_PAGE_UP) to -= leap;
    if (key == PRESS_PAGE_DOWN) to += leap;
    if (key == PRESS_HOME) to = 0;
    if (key == PRESS_END || to >= count) to = (int64_t)count - 1;
    return to < 0 ? 0 : (uint32_t)to;
}

static void select_entities(inspector *inspector, int key) {
    tree_view *tree = inspector->tree;
    tree_node *node = tree_view_current(tree);
    if (tree->of_prototypes) {
        action_say(inspector, TONE_WARNING, "Only entities can be selected.");
    } else if (key == '*') {
        tree_view_select_listed(tree);
    } else if (node) {
        tree_view_select(tree, node, !node->selected);
        tree->cursor = moved(tree->cursor, tree->rows.count, 1, PRESS_DOWN);
    }
    action_show(inspector);
}

/* Takes back one thing: first the selection, and then the search. */
static void back_out(inspector *inspector) {
    if (inspector->tree->selected)
        tree_view_select_none(inspector->tree);
    else if (inspector->tree->searching)
        tree_view_search(inspector->tree, &inspector->sheet.labels, "");
    action_show(inspector);
}

static void press_in_tree(inspector *inspector, int key) {
    tree_view *tree = inspector->tree;
    switch (key) {
    case PRESS_LEFT: tree_view_close(tree); break;
    case PRESS_RIGHT: inspector->in_sheet = !tree_view_open(tree); break;
    case PRESS_ENTER: inspector->in_sheet = true; break;
    case '-':
    case '+': tree_view_fold_all(tree, key == '-'); break;
    case ' ':
    case '*': select_entities(inspector, key); return;
    case PRESS_ESCAPE: back_out(inspector); return;
    default: tree->cursor = moved(tree->cursor, tree->rows.count, inspector->leap, key);
    }
    if (!tree->selected) action_show(inspector); /* a selection's sheet stays as it is */
}

static void open_page(inspector *inspector, inspector_mode mode) {
    inspector->page_top = 0;
    inspector->mode = mode;
}

static void show_details(inspector *inspector) {
    const sheet_row *row = sheet_current(&inspector->sheet);
    if (!row) return;
    buffer_cut(&inspector->details, 0);
    caption_details(&inspector->details, &inspector->sheet, row);
    if (!inspector->heap.failed) open_page(inspector, MODE_DETAILS);
}

/* Folds the current row, or else goes to what it lies within, or else to the tree. */
static void close_row(inspector *inspector) {
    const sheet_row *row = sheet_current(&inspector->sheet);
    if (row && row->unfolded)
        sheet_refold(&inspector->sheet);
    else if (row && row->depth > 1)
        inspector->sheet.cursor = row->outer;
    else
        inspector->in_sheet = false;
}

static void press_in_sheet(inspector *inspector, int key) {
    sheet *sheet = &inspector->sheet;
    const sheet_row *row = sheet_current(sheet);
    switch (key) {
    case PRESS_LEFT: close_row(inspector); break;
    case PRESS_RIGHT:
        if (row && row->foldable && !row->unfolded) sheet_refold(sheet);
        break;
    case PRESS_ESCAPE:
        if (sheet->of_referrers) jump_to_referrers(inspector);
        inspector->in_sheet = false;
        break;
    case PRESS_ENTER:
    case 'e': (sheet->of_referrers ? jump_to_referent : action_begin_edit)(inspector); break;
    case 'f': jump_to_referent(inspector); break;
    case PRESS_DELETE:
    case 'd': action_delete(inspector); break;
    case 'v': show_details(inspector); break;
    case 'r': action_on_component(inspector, CHANGE_REVERT); break;
    case 'x': action_on_component(inspector, CHANGE_REMOVE); break;
    default: sheet->cursor = moved(sheet->cursor, sheet->rows.count, inspector->leap, key);
    }
}

static void show_tree(inspector *inspector, tree_view *tree) {
    inspector->tree = tree;
    inspector->in_sheet = false;
    action_show(inspector);
}

static void prompt(inspector *inspector, inspector_mode mode) {
    line_clear(&inspector->line);
    inspector->mode = mode;
}

static void ask_to_quit(inspector *inspector) {
    inspector->mode = MODE_CONFIRM_QUIT;
    inspector->done = !inspector->unsaved;
}

static void press_in_browser(inspector *inspector, int key) {
    switch (key) {
    case 'q': ask_to_quit(inspector); break;
    case '?': open_page(inspector, MODE_HELP); break;
    case CONTROL('S'):
    case 's': saving_save(inspector); break;
    case 'S': prompt(inspector, MODE_SAVE_AS); break;
    case '1': show_tree(inspector, &inspector->entities); break;
    case '2': show_tree(inspector, &inspector->prototypes); break;
    case 'p': jump_to_prototype(inspector); break;
    case 'w': jump_to_referrers(inspector); break;
    case PRESS_BACKSPACE:
    case 'b': jump_back(inspector); break;
    case PRESS_TAB: inspector->in_sheet = !inspector->in_sheet; break;
    case '/':
        inspector->in_sheet = false;
        prompt(inspector, MODE_SEARCH);
        break;
    case 'm':
    case 'M':
        if (inspector->sheet.targets.count && !sheet_of_prototype(&inspector->sheet))
            prompt(inspector, key == 'm' ? MODE_MIX : MODE_UNMIX);
        break;
    case 'a':
        if (inspector->sheet.targets.count) prompt(inspector, MODE_ADD);
        break;
    default: (inspector->in_sheet ? press_in_sheet : press_in_tree)(inspector, as_arrow(key));
    }
}

/* A key that does not scroll closes the page. */
static void press_in_page(inspector *inspector, int key) {
    if (key >= PRESS_UP && key <= PRESS_END)
        inspector->page_top = moved(inspector->page_top, INT32_MAX, inspector->leap, key);
    else
        inspector->mode = MODE_BROWSE;
}

/* ---- Prompts --------------------------------------------------------------------------------- */

static void press_in_search(inspector *inspector, int key) {
    tree_view *tree = inspector->tree;
    size_t size = inspector->line.text.size;
    if (key == PRESS_ESCAPE) line_clear(&inspector->line);
    line_press(&inspector->line, key);
    bool ends = key == PRESS_ENTER || key == PRESS_ESCAPE;
    if (inspector->line.text.size != size || (ends && !size))
        tree_view_search(tree, &inspector->sheet.labels, buffer_string(&inspector->line.text));
    if (key == PRESS_UP || key == PRESS_DOWN)
        tree->cursor = moved(tree->cursor, tree->rows.count, 1, key);
    if (ends) inspector->mode = MODE_BROWSE;
    if (!tree->selected) action_show(inspector);
}

/* A line that is refused stays open, to be put right. */
static void press_in_prompt(inspector *inspector, int key, bool (*accept)(struct inspector *)) {
    if (key == PRESS_ESCAPE || (key == PRESS_ENTER && accept(inspector)))
        inspector->mode = MODE_BROWSE;
    else if (key == PRESS_TAB)
        action_complete(inspector);
    else
        line_press(&inspector->line, key);
}

static void press_in_confirmation(inspector *inspector, int key) {
    if (key != 's' && key != 'd' && key != PRESS_ESCAPE) return;
    inspector->done = key == 'd' || (key == 's' && saving_save(inspector));
    inspector->mode = MODE_BROWSE;
}

static void dispatch(inspector *inspector, int key) {
    switch (inspector->mode) {
    case MODE_BROWSE: press_in_browser(inspector, key); break;
    case MODE_HELP:
    case MODE_DETAILS: press_in_page(inspector, as_arrow(key)); break;
    case MODE_CONFIRM_QUIT: press_in_confirmation(inspector, key); break;
    case MODE_SEARCH: press_in_search(inspector, key); break;
    case MODE_EDIT: press_in_prompt(inspector, key, action_edit); break;
    case MODE_ADD: press_in_prompt(inspector, key, action_add); break;
    case MODE_MIX:
    case MODE_UNMIX: press_in_prompt(inspector, key, action_mix); break;
    case MODE_SAVE_AS: press_in_prompt(inspector, key, saving_save_as); break;
    }
}

void inspector_press(inspector *inspector, int key) {
    if (key == PRESS_NOTHING) return;
    buffer_cut(&inspector->message, 0);
    inspector->heap.failed = false;
    if (key != PRESS_INTERRUPT)
        dispatch(inspector, key);
    else if (inspector->mode != MODE_BROWSE && inspector->mode != MODE_CONFIRM_QUIT)
        dispatch(inspector, PRESS_ESCAPE);
    else
        ask_to_quit(inspector);
    if (inspector->heap.failed) action_say(inspector, TONE_ERROR, "error: out of memory");
}
