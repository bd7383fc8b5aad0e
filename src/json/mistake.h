/* Syntax errors, worded for whoever typed the file. Each function reports one at the scanner's
 * place, unless the scanner has failed already; makes it fail; and returns false. */
#ifndef JSON_MISTAKE_H
#define JSON_MISTAKE_H

#include "json/scanner.h"

/* ---- Where a token should start -------------------------------------------------------------- */

COLD bool mistake_for_value(scanner *scanner, const char *wanted);
COLD bool mistake_for_key(scanner *scanner);
COLD bool mistake_for_colon(scanner *scanner);

/* After an item of the object or array that opens on `line`. */
COLD bool mistake_for_comma(scanner *scanner, char closer, uint32_t line);

COLD bool mistake_trailing_comma(scanner *scanner);
COLD bool mistake_too_deep(scanner *scanner, int limit);
COLD bool mistake_after_document(scanner *scanner);

/* ---- Inside a token or a comment ------------------------------------------------------------- */

/* The number or literal at `start` has gone wrong at the scanner's place. */
COLD bool mistake_in_word(scanner *scanner, json_mark start, const char *wanted);

/* The input has ended inside `what`. */
COLD bool mistake_unclosed(scanner *scanner, json_mark opening, const char *closer,
                           const char *what);

COLD bool mistake_in_encoding(scanner *scanner);
COLD bool mistake_control_in_string(scanner *scanner);

/* At a backslash. Only the first `good` bytes could be part of an escape. */
COLD bool mistake_in_escape(scanner *scanner, size_t good);

COLD bool mistake_nul_escape(scanner *scanner);
COLD bool mistake_lone_surrogate(scanner *scanner, bool cut_short);

#endif
