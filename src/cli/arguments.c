#include "cli/arguments.h"

#include <inttypes.h>
#include <string.h>

hint hint_for(const char *name, const names *known) {
    return report_hint(&(report){0}, name, known, NULL);
}

bool arguments_command(session *session, const char *name) {
    const char *known[64] = {"help", "--help", "--version"};
    names set = {.at = known, .count = 3};
    for (uint32_t i = 0; i < command_count && set.count < COUNT_OF(known); i++) {
        if (strcmp(name, command_table[i].name) == 0) session->command = &command_table[i];
        known[set.count++] = command_table[i].name;
    }
    if (session->command) return true;
    hint hint = hint_for(name, &set);
    if (name[0] == '-' && !*hint.text)
        return session_misuse(session, "wanted a command first, found \"%s\"", name);
    return session_misuse(session, "unknown command \"%s\"%s", name, hint.text);
}

/* ---- Options --------------------------------------------------------------------------------- */

static bool takes(const session *session, int id) {
    return command_options(session->command) & OPTION_BIT(id);
}

/* The option that a word such as "--seed=7" or "-ofile" names, or OPTION_TOTAL. `value` becomes
 * what is joined to the name, or NULL. */
static option_id match_option(const char *word, const char **value) {
    for (int id = 0; id < OPTION_TOTAL; id++) {
        const option *option = &option_table[id];
        size_t size = strlen(option->name);
        if (strncmp(word, option->name, size) == 0 && (!word[size] || word[size] == '=')) {
            *value = word[size] ? word + size + 1 : NULL;
            return (option_id)id;
        }
        if (word[1] == option->letter && (!word[2] || option->value)) {
            *value = word[2] ? word + 2 + (word[2] == '=') : NULL;
            return (option_id)id;
        }
    }
    return OPTION_TOTAL;
}

/* `exists` says that some other command takes it. */
static bool refuse_option(session *session, const char *word, bool exists) {
    const char *known[OPTION_TOTAL];
    names set = {.at = known};
    for (int id = 0; id < OPTION_TOTAL; id++)
        if (takes(session, id)) known[set.count++] = option_table[id].name;

    char name[128];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    hint hint = hint_for(name, &set);
    bool may_be_text = !*hint.text && word[1] != '-' && !exists;
    return session_misuse(session, "%s has no option \"%s\"%s", session->command->name, name,
                          may_be_text ? "; put -- before text that begins with a dash" : hint.text);
}

/* `next` is the word after this one, or NULL. `used_next` says whether it was the value. */
static bool read_option(session *session, const char *word, const char *next, bool *used_next) {
    const char *value = NULL;
    option_id id = match_option(word, &value);
    if (id == OPTION_TOTAL || !takes(session, (int)id))
        return refuse_option(session, word, id != OPTION_TOTAL && !value);

    const option *option = &option_table[id];
    if (!option->value) {
        if (value) return session_misuse(session, "%s takes no value", option->name);
        return vec_push(&session->heap, &session->options[id], "");
    }
    /* In `-o --strict` the file's name is missing, far more likely than that it is "--strict". */
    *used_next = !value && next && strncmp(next, "--", 2) != 0;
    if (*used_next) value = next;
    if (!value || !*value)
        return session_misuse(session, "%s needs a value: %s %s", option->name, option->name,
                              option->value);
    if (id == OPTION_OUTPUT && strcmp(value, "-") == 0)
        return session_misuse(session, "a save goes to a file, not to standard output");
    if (session_option(session, id) && !option->repeats)
        return session_misuse(session, "%s is given twice", option->name);
    return vec_push(&session->heap, &session->options[id], value);
}

static bool check_required(session *session) {
    const command *command = session->command;
    for (int id = 0; id < OPTION_TOTAL; id++) {
        const option *option = &option_table[id];
        if (!(command->required & OPTION_BIT(id)) || session->options[id].count) continue;
        const char letter[] = {'-', option->letter, '\0'};
        return session_misuse(session, "%s needs %s %s", command->name,
                              option->letter ? letter : option->name, option->value);
    }
    return true;
}

/* ---- Operands -------------------------------------------------------------------------------- */

/* `rest` is the end of the command's synopsis. */
static bool refuse_missing(session *session, const char *rest) {
    const char *optional = strstr(rest, " [");
    int size = (int)(optional ? (size_t)(optional - rest) : strlen(rest));
    return session_misuse(session, "%s is missing %.*s", session->command->name, size, rest);
}

static bool check_operands(session *session) {
    const command *command = session->command;
    uint32_t index = 0;
    for (const char *word = command->operands; *word; index++) {
        if (index == session->operands.count) return *word == '[' || refuse_missing(session, word);
        word += strcspn(word, " ");
        if (word[-1] == '.') return true;
        word += *word == ' ';
    }
    if (index == session->operands.count) return true;
    return session_misuse(session, "%s takes %s, and \"%s\" is one too many%s", command->name,
                          command->operands, session->operands.at[index],
                          strstr(command->operands, "TEXT") ? "; put text with spaces in quotes"
                                                            : "");
}

/* No option begins with a digit, so a name such as "-1 dagger" needs no "--" before it. */
static bool is_option(const char *word) {
    return word[0] == '-' && word[1] && (word[1] < '0' || word[1] > '9');
}

bool arguments_read(session *session, int count, const char *const *words) {
    bool options_ended = false;
    for (int i = 0; i < count; i++) {
        const char *word = words[i];
        if (options_ended || !is_option(word)) {
            if (!vec_push(&session->heap, &session->operands, word)) return false;
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else {
            bool used_next = false;
            if (!read_option(session, word, i + 1 < count ? words[i + 1] : NULL, &used_next))
                return false;
            if (session_option(session, OPTION_HELP)) return true;
            i += used_next;
        }
    }
    return check_operands(session) && check_required(session);
}

/* ---- Numbers --------------------------------------------------------------------------------- */

bool take_digits(const char **text, uint64_t *number) {
    const char *start = *text;
    for (*number = 0; **text >= '0' && **text <= '9'; ++*text) {
        uint64_t digit = (uint64_t)(**text - '0');
        if (*number > (UINT64_MAX - digit) / 10) return false;
        *number = *number * 10 + digit;
    }
    return *text != start;
}

bool arguments_number(session *session, option_id id, uint64_t *number) {
    const char *value = session_option(session, id), *rest = value;
    return !value || (take_digits(&rest, number) && !*rest) ||
           session_misuse(session, "%s: wanted a whole number from 0 to %" PRIu64 ", found \"%s\"",
                          option_table[id].name, UINT64_MAX, value);
}
