/* The grammar of data files, as far as it is the same for every game, in the form that emit()
 * takes. It follows the readers in src/pack and src/schema, and leaves to them what one file alone
 * cannot show. */
#ifndef CLI_JSON_SCHEMA_GRAMMAR_H
#define CLI_JSON_SCHEMA_GRAMMAR_H

/* The members of the schema itself, and those of its "definitions", which end with NULL. */
extern const char grammar_of_files[];
extern const char *const grammar_definitions[];

/* A key that stands beside components. A list of them ends with a NULL name. */
typedef struct grammar_key {
    const char *name, *schema;
} grammar_key;

extern const grammar_key prototype_keys[], look_keys[];

/* Those of every spawn entry; and the further ones of an entry in a table, and in a legend. */
extern const grammar_key entry_keys[], table_entry_keys[], legend_entry_keys[];

#endif
