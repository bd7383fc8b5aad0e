#include "bench/machine.h"
#include "bench/sections.h"
#include "bench/workload.h"

int main(int argc, char **argv) {
    static table results;
    options chosen = options_read(argc, argv);
    if (chosen.cpu_time) use_cpu_time();
    if (chosen.json) close_file(open_file(chosen.json, "a")); /* fail now, not after the runs */

    printf("kindred %s: the least of %zu interleaved runs. Lower is better.\n", kin_version(),
           chosen.runs);
    if (!entt_copying.name)
        puts("Built without EnTT, so kindred is compared with the limit alone.");
    for (size_t i = 0; i < chosen.size_count; i++)
        compare_stores(&chosen, chosen.sizes[i], &results);
    measure_play(&chosen, &results);
    table_begin(&results, (section){.title = "how cost grows",
                                    .columns = {"first", "second"},
                                    .judged = chosen.large == TARGET_LARGE});
    measure_growth(&chosen, &results);
    measure_mixing(&chosen, &results);
    measure_components(&chosen, &results);
    measure_packs(&chosen, &results);
    measure_parts(&chosen, &results);
    measure_shapes(&chosen, &results);
    if (!results.count) die("no row's id begins with \"%s\"", chosen.rows);

    table_print_totals(&results);
    if (chosen.json) table_write_json(&results, chosen.json);
    return 0;
}
