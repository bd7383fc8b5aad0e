#include "cli/help.h"

#include <string.h>

static const char *const group_titles[] = {[GROUP_PACKS] = "Data files:",
                                           [GROUP_READING] = "Looking at a save:",
                                           [GROUP_CHANGING] = "Changing a save:"};

static const struct term {
    const char *word, *meaning;
} terms[] = {
    {"PACK", "a JSON data file, or a folder of them"},
    {"SAVE", "a save: a file, plain or compressed, or a save folder"},
    {"TARGET", "an entity, or a prototype's id"},
    {"@UID", "an entity, by its unique id (@17) or by a label (@player)"},
};

static void print_heading(printer *printer, const char *heading) {
    print_flush(printer);
    print_end(printer);
    print_in(printer, STYLE_STRONG, "%s", heading);
    print_end(printer);
}

static void print_paragraph(printer *printer, const char *lines) {
    print_end(printer);
    for (int size; *lines; lines += size + 1) {
        size = (int)strcspn(lines, "\n");
        print_line(printer, "%.*s", size, lines);
    }
}

static void print_option(printer *printer, const option *option) {
    if (option->letter)
        print(printer, "-%c", option->letter);
    else
        print(printer, "%s", option->name);
    if (option->value) print(printer, " %s", option->value);
}

static void print_options(printer *printer, uint32_t options, bool optional) {
    for (int id = 0; id < OPTION_TOTAL; id++) {
        if (!(options & OPTION_BIT(id))) continue;
        print(printer, optional ? " [" : " ");
        print_option(printer, &option_table[id]);
        print(printer, "%s%s", optional ? "]" : "", option_table[id].repeats ? "..." : "");
    }
}

static void print_usage(printer *printer, const command *command) {
    print_in(printer, STYLE_STRONG, "Usage:");
    if (command) {
        print(printer, " kindred %s %s", command->name, command->operands);
        print_options(printer, command->required, false);
        print_options(printer, command->optional, true);
    } else {
        print(printer, " kindred COMMAND [ARGUMENT]...");
    }
    print_end(printer);
}

/* Explains the words in `operands`, or all of them if it is NULL. */
static void print_terms(printer *printer, const char *operands) {
    bool any = false;
    for (const struct term *term = terms; term < terms + COUNT_OF(terms); term++) {
        bool implied = operands && term->word[0] == '@' && strstr(operands, "TARGET");
        if (operands && !strstr(operands, term->word) && !implied) continue;
        if (!any) print_heading(printer, "Arguments:");
        any = true;
        print_cell(printer, "  %s", term->word);
        print_line(printer, "%s", term->meaning);
    }
}

void help_overview(printer *printer) {
    print_usage(printer, NULL);
    print_paragraph(printer, "Checks a roguelike's data files, and reads and edits its saves.\n");
    for (uint32_t i = 0; i < command_count; i++) {
        const command *command = &command_table[i];
        if (i == 0 || command->group != command[-1].group)
            print_heading(printer, group_titles[command->group]);
        print_line(printer, "  %-10s%s", command->name, command->summary);
    }
    print_terms(printer, NULL);
    print_heading(printer, "More:");
    print_cell(printer, "  kindred COMMAND --help");
    print_line(printer, "its options, and an example");
    print_cell(printer, "  kindred --version");
    print_end(printer);
    print_paragraph(printer,
                    "Exit status: 0 done, 1 bad data or a refused change, 2 a wrong call.\n");
}

void help_command(printer *printer, const command *command) {
    print_usage(printer, command);
    print_paragraph(printer, command->details);
    if (command->group == GROUP_CHANGING)
        print_line(printer, "Without -o it rewrites SAVE, and keeps the old one as SAVE.bak.");
    print_terms(printer, command->operands);

    print_heading(printer, "Options:");
    for (int id = 0; id < OPTION_TOTAL; id++) {
        const option *option = &option_table[id];
        if (!(command_options(command) & OPTION_BIT(id))) continue;
        print(printer, "  ");
        if (option->letter) print(printer, "-%c, ", option->letter);
        print(printer, "%s", option->name);
        if (option->value) print(printer, " %s", option->value);
        print_tab(printer);
        print_line(printer, "%s", option->help);
    }
    print_heading(printer, "Example:");
    print_line(printer, "  kindred %s %s", command->name, command->example);
}

void help_reminder(printer *printer, const command *command) {
    print_usage(printer, command);
    print_line(printer, "For more, run: kindred %s%s--help", command ? command->name : "",
               command ? " " : "");
}
