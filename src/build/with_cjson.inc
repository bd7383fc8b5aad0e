/* Ends the amalgamation, so that kindred.c is the only file to compile. cJSON's private names get a
 * prefix, since they would otherwise meet ours. */
#ifndef KIN_EXTERNAL_CJSON
#include <ctype.h>
#include <limits.h>

#define add_item_to_array cjson_add_item_to_array
#define add_item_to_object cjson_add_item_to_object
#define buffer_skip_whitespace cjson_buffer_skip_whitespace
#define case_insensitive_strcmp cjson_case_insensitive_strcmp
#define cast_away_const cjson_cast_away_const
#define compare_double cjson_compare_double
#define create_reference cjson_create_reference
#define ensure cjson_ensure
#define error cjson_error
#define get_array_item cjson_get_array_item
#define get_decimal_point cjson_get_decimal_point
#define get_object_item cjson_get_object_item
#define global_error cjson_global_error
#define global_hooks cjson_global_hooks
#define internal_hooks cjson_internal_hooks
#define minify_string cjson_minify_string
#define parse_array cjson_parse_array
#define parse_buffer cjson_parse_buffer
#define parse_hex4 cjson_parse_hex4
#define parse_number cjson_parse_number
#define parse_object cjson_parse_object
#define parse_string cjson_parse_string
#define parse_value cjson_parse_value
#define print cjson_print
#define print_array cjson_print_array
#define print_number cjson_print_number
#define print_object cjson_print_object
#define print_string cjson_print_string
#define print_string_ptr cjson_print_string_ptr
#define print_value cjson_print_value
#define printbuffer cjson_printbuffer
#define replace_item_in_object cjson_replace_item_in_object
#define skip_multiline_comment cjson_skip_multiline_comment
#define skip_oneline_comment cjson_skip_oneline_comment
#define skip_utf8_bom cjson_skip_utf8_bom
#define suffix_object cjson_suffix_object
#define update_offset cjson_update_offset
#define utf16_literal_to_utf8 cjson_utf16_literal_to_utf8

#include "cJSON.c"
#endif
