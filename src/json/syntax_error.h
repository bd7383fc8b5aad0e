/* Syntax errors, worded for whoever typed the file. Each function reports one at the scanner's
 * place, unless the scanner has failed already; makes it fail; and returns false. */
#ifndef JSON_SYNTAX_ERROR_H
#define JSON_SYNTAX_ERROR_H

#include "json/scanner.h"

/* With no `seen`, it describes what stands there. `advice` may be NULL too. */
INTERNAL COLD bool syntax_error_plain(scanner *scanner, const char *wanted, const char *seen,
                                      const char *advice);

/* ---- Where a token should start -------------------------------------------------------------- */

INTERNAL COLD bool syntax_error_for_value(scanner *scanner, const char *wanted);
INTERNAL COLD bool syntax_error_for_key(scanner *scanner);
INTERNAL COLD bool syntax_error_for_colon(scanner *scanner);

/* After an item of the object or array that opens on `line`. */
INTERNAL COLD bool syntax_error_for_comma(scanner *scanner, char closer, uint32_t line);

INTERNAL COLD bool syntax_error_after_document(scanner *scanner);

/* ---- Inside a token or a comment ------------------------------------------------------------- */

/* The number or literal at `start` has gone wrong at the scanner's place. */
INTERNAL COLD bool syntax_error_in_word(scanner *scanner, json_location start, const char *wanted);

/* The input has ended inside `what`. */
INTERNAL COLD bool syntax_error_unclosed(scanner *scanner, json_location opening,
                                         const char *closer, const char *what);

INTERNAL COLD bool syntax_error_in_encoding(scanner *scanner);

/* At a backslash. Only the first `good` bytes could be part of an escape. */
INTERNAL COLD bool syntax_error_in_escape(scanner *scanner, size_t good);

INTERNAL COLD bool syntax_error_lone_surrogate(scanner *scanner, bool cut_short);

#endif
