#include "cli/inspect/pages.h"

#include "cli/inspect/layout.h"

#include <limits.h>

/* It fits the narrowest screen. */
static const char *const help[] = {
    "Anywhere                     In the tree",
    " `1 2`  entities, prototypes    `Left Right`  fold, unfold",
    " `Tab`  tree or fields          `- +`    fold, unfold all",
    " `/`    search                  `Space`  select an entity",
    " `p`    go to the prototype     `*`      select all listed",
    " `w`    what refers to this     `Esc`    deselect; end search",
    " `b`    go back                 `m M`    put a mixin on, take off",
    " `a`    add a component        In the fields",
    " `s S`  save, save as           `Left Right`  fold, unfold",
    " `q`    quit                    `Enter`  edit     `v`  view whole",
    "                              `f`      follow a reference",
    " `Up Down PgUp PgDn Home End`   `d`      delete key or element",
    " or `h j k l g G` move          `r`      revert the component",
    "                              `x`      remove the component",
    "",
    "Signs:  `●` owned   `◐` owned by some   `×` removed",
    " The rest is inherited. The last column says from where:",
    " a prototype, a mixin, the look, play, or the default.",
    "",
    "Values are plain text, or JSON as in a data file:",
    " {\"add\": 5}, {\"append\": [\"x\"]}. `Tab` completes names.",
    " With several entities selected, a change goes to all",
    " that have the component, or to none."};

/* Draws the last row, and returns the first of `count` rows to show above it. */
static int scroll_page(inspector *inspector, int count, int width, int height) {
    int shown = height - 1, last_top = count > shown ? count - shown : 0;
    if (inspector->page_top > (uint32_t)last_top) inspector->page_top = (uint32_t)last_top;
    inspector->leap = (uint32_t)shown - 1;
    strip row = {shown, 1, width - 2};
    layout_keys(row, last_top ? "`Up Down` scroll  `Esc` back" : "`Esc` back");
    if (inspector->page_top < (uint32_t)last_top) layout_right(row, YELLOW, "more ▾");
    return (int)inspector->page_top;
}

void page_help(inspector *inspector, int width, int height) {
    int count = (int)COUNT_OF(help), top = scroll_page(inspector, count, width, height);
    for (int y = 0; y < height - 1 && top + y < count; y++)
        layout_keys((strip){y, 1, width - 1}, help[top + y]);
}

void page_details(inspector *inspector, int width, int height) {
    strip first = {0, 1, width - 2};
    const char *text = buffer_string(&inspector->details);
    int top = scroll_page(inspector, layout_rows(text, first.width, INT_MAX), width, height);
    while (top-- > 0) text = layout_next_row(text, first.width);
    layout_paragraph(first, height - 1, PLAIN, text);
}
