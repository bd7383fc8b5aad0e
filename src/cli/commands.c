#include "cli/commands.h"

const option option_table[OPTION_TOTAL] = {
    [OPTION_ID] = {"--id", "the prototype with this id", .value = "ID"},
    [OPTION_TABLE] = {"--table", "the table with this id", .value = "ID"},
    [OPTION_DEPTH] = {"--depth", "roll at this depth (default: any)", .value = "N"},
    [OPTION_DOT] = {"--dot", .help = "print a graph for Graphviz"},
    [OPTION_JSON] = {"--json", .help = "print JSON, for programs"},
    [OPTION_SEED] = {"--seed", "decides every roll and the deal of looks (default 0)",
                     .value = "N"},
    [OPTION_LEVEL] = {"--level", "build the level with this map; may be repeated", .value = "ID",
                      .repeats = true},
    [OPTION_EACH] = {"--each", .help = "spawn one of every prototype that is not abstract"},
    [OPTION_COUNT] = {"--count", "how many (default 1)", .value = "N"},
    [OPTION_IN] = {"--in", "the holder or, with --at, the level", .value = "@UID"},
    [OPTION_AT] = {"--at", "the cell of that level, counted from 0,0", .value = "X,Y"},
    [OPTION_SOURCE] = {"--source", "the entity that the mixin comes from", .value = "@UID"},
    [OPTION_DRY_RUN] = {"--dry-run", .help = "report, but write nothing"},
    [OPTION_COMPRESS] = {"--compress", .help = "compress the save with zstd"},
    [OPTION_FOLDER] = {"--folder", .help = "write a save folder"},
    [OPTION_OUTPUT] = {"--output", "write the save to this file", .value = "FILE", .letter = 'o'},
    [OPTION_ACCEPT_EDITS] = {"--accept-edits",
                             .help = "take a save edited by hand, whose checksum fails"},
    [OPTION_ACCEPT_LOSS] = {"--accept-loss",
                            .help = "let a value that no longer fits take the inherited one"},
    [OPTION_STRICT] = {"--strict", .help = "fail on a warning, and write nothing"},
    [OPTION_HELP] = {"--help", "print this help", .letter = 'h'},
};

#define WITH(id) OPTION_BIT(OPTION_##id)

uint32_t command_options(const command *command) {
    uint32_t options = command->required | command->optional | WITH(STRICT) | WITH(HELP);
    if (command->group != GROUP_PACKS) options |= WITH(ACCEPT_EDITS);
    if (command->group == GROUP_CHANGING) options |= WITH(OUTPUT);
    return options;
}

const command command_table[] = {
    {"check", run_check, GROUP_PACKS, "PACK...",
     .summary = "check data files, and count what they define",
     .details = "Reports every error and warning in the packs, with its file, line and column.\n"
                "If there is no error, counts what they define.\n",
     .example = "data/starter data/mod --strict"},

    {"resolve", run_resolve, GROUP_PACKS, "PACK...", .optional = WITH(ID),
     .summary = "print prototypes as JSON, with inheritance worked out",
     .details = "Prints {id: {Component: {field: value}}} for each prototype that can be spawned,\n"
                "with every field and true names. --id picks one, which may be abstract.\n",
     .example = "data/starter --id giant_rat"},

    {"explain", run_explain, GROUP_PACKS, "PACK...", .required = WITH(ID),
     .summary = "show where each value of a prototype comes from",
     .details = "Prints each field of a prototype, and under it the edits that made it, in order:\n"
                "whose edit it is, its file and line, and what it did.\n",
     .example = "data/starter --id giant_rat"},

    {"tree", run_tree, GROUP_PACKS, "PACK...", .optional = WITH(DOT),
     .summary = "print the inheritance tree",
     .details = "Prints each prototype under its parent, with its kind and its mixins.\n",
     .example = "data/starter"},

    {"odds", run_odds, GROUP_PACKS, "PACK...", .required = WITH(TABLE), .optional = WITH(DEPTH),
     .summary = "work out what a roll on a table gives",
     .details = "Prints, for each prototype that one roll can give, the chance of at least one\n"
                "and the expected count. Kits and mixins are not counted.\n",
     .example = "data/starter --table monsters --depth 3"},

    {"schema", run_schema, GROUP_PACKS, "PACK...",
     .summary = "print a JSON Schema of the data files, for editors",
     .details = "Prints a JSON Schema that gives an editor completion and checks for these packs.\n"
                "Keep it outside the packs, and name it in each data file's \"$schema\".\n",
     .example = "data/starter > kindred.schema.json"},

    {"new", run_new, GROUP_PACKS, "PACK...", .required = WITH(OUTPUT),
     .optional = WITH(SEED) | WITH(LEVEL) | WITH(EACH), .summary = "make a world, and save it",
     .details = "Makes a world from the packs and saves it. Prints the @UID of each level.\n"
                "The save holds all the data, so later commands need no packs.\n",
     .example = "data/starter -o game.json --level cellar --seed 7"},

    {"show", run_show, GROUP_READING, "SAVE [TARGET]", .optional = WITH(JSON),
     .summary = "list the entities, draw a level, or show one target",
     .details = "Lists every entity, each under its holder or level. With a TARGET, shows what it\n"
                "owns, what it inherits and from where, and what it holds. A level is drawn.\n",
     .example = "game.json @1"},

    {"peek", run_peek, GROUP_READING, "SAVE",
     .summary = "print a save's versions, packs and summary as JSON",
     .details = "Reads only the start of the save, so it is quick, and checks no checksum.\n",
     .example = "game.json"},

    {"verify", run_verify, GROUP_READING, "SAVE", .optional = WITH(OUTPUT),
     .summary = "check that a save is whole and valid",
     .details = "Checks the checksum, and every definition, value and reference in the save.\n"
                "With --accept-edits and -o, it gives a save edited by hand a new checksum.\n",
     .example = "game.json"},

    {"export", run_export, GROUP_READING, "SAVE @UID", .required = WITH(OUTPUT),
     .summary = "write an entity and all within it to a file",
     .details = "Writes a save of one entity, all within it, and the definitions that they use.\n",
     .example = "game.json @1 -o bones.json"},

    {"convert", run_convert, GROUP_READING, "SAVE", .required = WITH(OUTPUT),
     .optional = WITH(COMPRESS) | WITH(FOLDER), .summary = "write the same world in another form",
     .details = "Writes the world as one plain file, compressed, or as a folder. Every other\n"
                "command reads any form, and a save that it writes over keeps its own.\n",
     .example = "game.json -o game.json.zst --compress"},

    {"diff", run_diff, GROUP_READING, "SAVE SAVE", .summary = "list what differs between two saves",
     .details = "Prints a line for each difference, as \"what: first -> second\", and exits with\n"
                "status 1 if there is any. A value that entities inherit is listed once, under\n"
                "their prototype.\n",
     .example = "game.json.bak game.json"},

    {"inspect", run_inspect, GROUP_READING, "SAVE", .optional = WITH(OUTPUT),
     .summary = "browse and edit a save in the terminal",
     .details = "Opens the save in a browser and editor, which writes it only when you ask.\n",
     .example = "game.json"},

    {"spawn", run_spawn, GROUP_CHANGING, "SAVE ID", .optional = WITH(COUNT) | WITH(IN) | WITH(AT),
     .summary = "make entities of a prototype",
     .details = "Makes entities of a prototype, each with its kit, and prints the @UID of each.\n",
     .example = "game.json goblin --count 2 --in @1 --at 3,3"},

    {"set", run_set, GROUP_CHANGING, "SAVE TARGET PATH=VALUE...",
     .summary = "change fields or whole components",
     .details = "Sets a field (Health.hp=3) or a component ('Health={\"hp\": 3}'), adding the\n"
                "component if need be. A value is as in a data file, or else plain text.\n"
                "An edit to a prototype reaches its descendants and their entities.\n",
     .example = "game.json @2 Health.hp=3 Glyph.color=red 'Stats.power={\"add\": 2}'"},

    {"remove", run_remove, GROUP_CHANGING, "SAVE TARGET COMPONENT",
     .summary = "take a component away",
     .details = "Afterwards the target has no such component, even if its parent does.\n"
                "A component that its kind requires cannot be removed.\n",
     .example = "game.json rat Bounty"},

    {"revert", run_revert, GROUP_CHANGING, "SAVE TARGET COMPONENT",
     .summary = "undo a change or a removal, and inherit again",
     .details = "An entity forgets its own value, or the removal, and inherits again.\n"
                "A prototype drops the edits made to the component during play.\n",
     .example = "game.json @2 Health"},

    {"import", run_import, GROUP_CHANGING, "SAVE FILE", .optional = WITH(IN) | WITH(AT),
     .summary = "add an exported entity to a save",
     .details = "Adds an export, converted to the save's data, and prints its new @UID.\n",
     .example = "game.json bones.json"},

    {"sleep", run_sleep, GROUP_CHANGING, "SAVE @UID",
     .summary = "put all within an entity to sleep",
     .details = "Packs away all that an entity holds and, for a level, its cells and all that\n"
                "stands on them. The entity itself stays awake.\n",
     .example = "game.json @1"},

    {"wake", run_wake, GROUP_CHANGING, "SAVE @UID", .summary = "wake all within an entity",
     .details = "Brings back all that sleeps within an entity, with the ids that it had.\n",
     .example = "game.json @1"},

    {"destroy", run_destroy, GROUP_CHANGING, "SAVE @UID",
     .summary = "destroy an entity and all that it holds",
     .details = "Destroys an entity and all that it holds or, for a level, that stands on it.\n",
     .example = "game.json @2"},

    {"move", run_move, GROUP_CHANGING, "SAVE @UID", .required = WITH(IN), .optional = WITH(AT),
     .summary = "put an entity in a holder, or on a level",
     .details = "Puts an entity in a holder, or on a cell of a level, after what is there.\n",
     .example = "game.json @2 --in @3"},

    {"mix", run_mix, GROUP_CHANGING, "SAVE @UID ID", .optional = WITH(SOURCE),
     .summary = "mix a prototype into an entity",
     .details = "Mixes a prototype into an entity, once more. With a source, it comes off when\n"
                "that is destroyed or, if the entity held it, when it no longer does.\n",
     .example = "game.json @2 swift"},

    {"unmix", run_unmix, GROUP_CHANGING, "SAVE @UID ID", .optional = WITH(SOURCE),
     .summary = "take a mixin off an entity",
     .details = "Takes a mixin off once. Give the source that it was mixed in with, if any.\n",
     .example = "game.json @2 swift"},

    {"reveal", run_reveal, GROUP_CHANGING, "SAVE @UID",
     .summary = "let an entity's secret mixins show in its name",
     .details = "Lets the entity's secret mixins, now and later, edit its Name.\n",
     .example = "game.json @2"},

    {"rename", run_rename, GROUP_CHANGING, "SAVE TARGET TEXT",
     .summary = "change the name that players see",
     .details = "Gives an entity a custom name, or renames a prototype and so all its entities\n"
                "that have none. Renaming an unknown prototype identifies it too.\n",
     .example = "game.json potion_healing 'healing draught'"},

    {"call", run_call, GROUP_CHANGING, "SAVE TARGET TEXT",
     .summary = "give an unknown prototype a nickname",
     .details = "Gives an unknown prototype a nickname, until it is identified; '' clears it.\n"
                "An entity stands for its prototype.\n",
     .example = "game.json potion_poison 'do not drink'"},

    {"identify", run_identify, GROUP_CHANGING, "SAVE TARGET",
     .summary = "reveal an unknown prototype's true name",
     .details = "Reveals what a prototype's look hides, for all its entities, present and future.\n"
                "An entity stands for its prototype.\n",
     .example = "game.json potion_healing"},

    {"upgrade", run_upgrade, GROUP_CHANGING, "SAVE PACK...",
     .optional = WITH(DRY_RUN) | WITH(ACCEPT_LOSS),
     .summary = "bring a save up to date with new data",
     .details = "Replaces the save's data with that of the packs, keeping what happened in play.\n"
                "Prints what it kept, renamed and dropped. Give every pack, not just new ones.\n",
     .example = "game.json data/starter data/mod --dry-run"},
};

const uint32_t command_count = COUNT_OF(command_table);
