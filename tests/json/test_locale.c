/* Runs in the environment's locale. test_locales.sh runs it in some awkward ones. */
#include "reading.h"
#include "support/suite.h"
#include "json/number.h"

#include <locale.h>
#include <stdlib.h>

static void setup(void) {
    bool entered = setlocale(LC_NUMERIC, "") != NULL;
    ck_assert_msg(entered || !getenv("LOCPATH"), "the locale does not load");
}

START_TEST(numbers_are_read_and_written_alike_in_any_locale) {
    static const double values[] = {1.5, 1234567.25, 0.30000000000000004, 1.2345e-300, 6.02e+23};
    json_reader *reader =
        read_text("[1.5,1234567.25,0.30000000000000004,1.2345e-300,6.02e+23]", STRICT);
    const json_node *root = json_take(reader);
    ck_assert(root && json_count(root) == COUNT_OF(values));
    const double *value = values;
    JSON_EACH (item, root) {
        json_text text = json_text_of(&reader->tree, item);
        number read;
        ck_assert(number_parse(text.bytes, text.size, &read) && read.real == *value);
        ck_assert(number_parse_f32(text.bytes, text.size) == (float)*value);
        char written[NUMBER_TEXT_SIZE];
        ck_assert_uint_eq(number_format_f64(*value++, written), text.size);
        ck_assert_mem_eq(written, text.bytes, text.size);
    }
}
END_TEST

SUITE("json locale", setup, end_reading, numbers_are_read_and_written_alike_in_any_locale)
