#include "bench/table.h"

#include "bench/machine.h"

#include <kindred.h>
#include <math.h>
#include <stdarg.h>

enum { ID_WIDTH = 16, TITLE_WIDTH = 48, UNIT_WIDTH = 5, NUMBER_WIDTH = 9 };

static bool is_judged(const row *result) {
    return result->section.judged && result->target > 0 && !isnan(result->score);
}

static bool is_met(const row *result) {
    return result->score <= result->target;
}

static const char *verdict(const row *result) {
    if (is_judged(result)) return is_met(result) ? "met" : "MISSED";
    return result->target > 0 ? "unjudged" : "";
}

static void print_heading(const section *begun) {
    char title[TITLE_WIDTH];
    if (begun->entities)
        snprintf(title, sizeof title, "%s, %zu entities", begun->title, begun->entities);
    else
        snprintf(title, sizeof title, "%s", begun->title);
    printf("\n%-*s%-*s%-*s", ID_WIDTH, "id", TITLE_WIDTH, title, UNIT_WIDTH, "");
    for (size_t i = 0; i < MAX_COLUMNS; i++)
        if (begun->columns[i]) printf("%*s", NUMBER_WIDTH, begun->columns[i]);
    printf("%*s%*s\n", NUMBER_WIDTH, "score", NUMBER_WIDTH, "target");
}

static void print_number(double number) {
    int decimals = number < 0.01 ? 4 : number < 0.1 ? 3 : number < 10 ? 2 : number < 100 ? 1 : 0;
    if (isnan(number))
        printf("%*s", NUMBER_WIDTH, "-");
    else
        printf("%*.*f", NUMBER_WIDTH, decimals, number);
}

void table_begin(table *table, section begun) {
    table->section = begun;
    table->headed = false;
}

void table_add(table *table, const row *given) {
    if (table->count == MAX_ROWS) die("too many rows");
    if (!table->headed) print_heading(&table->section);
    table->headed = true;
    row *added = &table->rows[table->count++];
    *added = *given;
    added->section = table->section;

    printf("%-*s%-*s%-*s", ID_WIDTH, added->id, TITLE_WIDTH, added->title, UNIT_WIDTH, added->unit);
    for (size_t i = 0; i < MAX_COLUMNS; i++)
        if (added->section.columns[i]) print_number(added->values[i]);
    print_number(added->score);
    print_number(added->target > 0 ? added->target : NAN);
    printf("  %-10s%s\n", verdict(added), isnan(added->score) ? "" : added->basis);
    fflush(stdout);
}

void table_add_pair(table *table, const char *id, const char *unit, double first, double second,
                    double target, const char *title, ...) {
    row added = {.id = id,
                 .unit = unit,
                 .values = {first, second},
                 .score = isnan(first) ? second : second / first,
                 .target = target,
                 .basis = isnan(first) ? unit : "second / first"};
    va_list arguments;
    va_start(arguments, title);
    vsnprintf(added.title, sizeof added.title, title, arguments);
    va_end(arguments);
    table_add(table, &added);
}

void table_print_totals(const table *table) {
    size_t judged = 0, met = 0;
    for (const row *result = table->rows; result < table->rows + table->count; result++) {
        judged += is_judged(result);
        met += is_judged(result) && is_met(result);
    }
    printf("\nAll sums agree.");
    if (judged) printf(" %zu of %zu targets met.", met, judged);
    printf("\n");
}

static void write_number(FILE *file, const char *before, const char *key, double number) {
    if (isfinite(number))
        fprintf(file, "%s\"%s\": %.6g", before, key, number);
    else
        fprintf(file, "%s\"%s\": null", before, key);
}

/* No string here comes from the user, and none needs escaping. */
static void write_row(FILE *file, const row *result) {
    fprintf(file, "  {\"id\": \"%s\", \"title\": \"%s\", \"unit\": \"%s\"", result->id,
            result->title, result->unit);
    fprintf(file, ", \"section\": \"%s\"", result->section.title);
    if (result->section.entities) fprintf(file, ", \"entities\": %zu", result->section.entities);
    const char *before = ", \"values\": {";
    for (size_t i = 0; i < MAX_COLUMNS; i++) {
        if (!result->section.columns[i]) continue;
        write_number(file, before, result->section.columns[i], result->values[i]);
        before = ", ";
    }
    write_number(file, "}, ", "score", result->score);
    fprintf(file, ", \"basis\": \"%s\"", result->basis);
    if (result->target > 0) write_number(file, ", ", "target", result->target);
    if (is_judged(result)) fprintf(file, ", \"met\": %s", is_met(result) ? "true" : "false");
    fputc('}', file);
}

void table_write_json(const table *table, const char *path) {
    FILE *file = open_file(path, "w");
    fprintf(file, "{\"version\": \"%s\", \"rows\": [\n", kin_version());
    for (size_t i = 0; i < table->count; i++) {
        write_row(file, &table->rows[i]);
        fputs(i + 1 < table->count ? ",\n" : "\n", file);
    }
    fputs("]}\n", file);
    close_file(file);
}
