#include "bench/table.h"

#include "bench/machine.h"

#include <kindred.h>
#include <math.h>
#include <stdarg.h>

enum { ID_WIDTH = 15, TITLE_WIDTH = 46, UNIT_WIDTH = 5, NUMBER_WIDTH = 9 };

static bool is_judged(const row *result) {
    return result->target > 0 && !isnan(result->score);
}

static bool is_met(const row *result) {
    return result->score <= result->target;
}

static void print_heading(const row *first) {
    char title[TITLE_WIDTH] = "how cost grows";
    if (first->entities) snprintf(title, sizeof title, "%zu entities", first->entities);
    printf("\n%-*s%-*s%-*s", ID_WIDTH, "id", TITLE_WIDTH, title, UNIT_WIDTH, "");
    for (size_t i = 0; i < MAX_COLUMNS; i++)
        if (first->columns[i]) printf("%*s", NUMBER_WIDTH, first->columns[i]);
    printf("%*s%*s\n", NUMBER_WIDTH, "score", NUMBER_WIDTH, "target");
}

static void print_number(double number) {
    int decimals = number < 0.1 ? 3 : number < 10 ? 2 : number < 100 ? 1 : 0;
    if (isnan(number))
        printf("%*s", NUMBER_WIDTH, "-");
    else
        printf("%*.*f", NUMBER_WIDTH, decimals, number);
}

void table_add(table *table, const row *added) {
    if (table->count == MAX_ROWS) die("too many rows");
    if (!table->count || table->rows[table->count - 1].entities != added->entities)
        print_heading(added);
    table->rows[table->count++] = *added;

    printf("%-*s%-*s%-*s", ID_WIDTH, added->id, TITLE_WIDTH, added->title, UNIT_WIDTH, added->unit);
    for (size_t i = 0; i < MAX_COLUMNS; i++)
        if (added->columns[i]) print_number(added->values[i]);
    print_number(added->score);
    print_number(added->target > 0 ? added->target : NAN);
    const char *verdict = !is_judged(added) ? "" : is_met(added) ? "met" : "MISSED";
    printf("  %-8s%s\n", verdict, isnan(added->score) ? "" : added->basis);
    fflush(stdout);
}

void table_add_growth(table *table, const char *id, const char *unit, double first, double second,
                      double target, const char *title, ...) {
    static const char *const columns[MAX_COLUMNS] = {"first", "second"};
    row added = {.id = id,
                 .unit = unit,
                 .columns = columns,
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
    if (result->entities) fprintf(file, ", \"entities\": %zu", result->entities);
    const char *before = ", \"values\": {";
    for (size_t i = 0; i < MAX_COLUMNS; i++) {
        if (!result->columns[i]) continue;
        write_number(file, before, result->columns[i], result->values[i]);
        before = ", ";
    }
    write_number(file, "}, ", "score", result->score);
    fprintf(file, ", \"basis\": \"%s\"", result->basis);
    if (is_judged(result)) {
        write_number(file, ", ", "target", result->target);
        fprintf(file, ", \"met\": %s", is_met(result) ? "true" : "false");
    }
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
