#include "cli/inspect/saving.h"

#include "cli/forms.h"
#include "cli/inspect/actions.h"
#include "save/folder.h"

#include <string.h>
#include <sys/stat.h>

#define RESCUE_SUFFIX ".unsaved"

static bool exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

/* Notes how the file is now. True if there is one, and it is not as last noted. */
static bool restamp(inspector *inspector) {
    struct stat status;
    buffer space = {.heap = &inspector->heap};
    const char *file = folder_save_path(buffer_string(&inspector->path), &space);
    bool found = file && stat(file, &status) == 0 && S_ISREG(status.st_mode);
    buffer_free(&space);
    if (!found) return false;
    file_stamp was = inspector->stamp, now = {status.st_ino, status.st_size, status.st_mtime};
    inspector->stamp = now;
    return was.inode != now.inode || was.size != now.size || was.modified != now.modified;
}

void saving_begin(inspector *inspector) {
    restamp(inspector);
    buffer aside = {.heap = &inspector->heap};
    if (buffer_printf(&aside, "%s" RESCUE_SUFFIX, buffer_string(&inspector->path)) &&
        exists(aside.bytes))
        action_say(inspector, TONE_WARNING, "%s holds the changes of a run that was cut off.",
                   aside.bytes);
    buffer_free(&aside);
}

/* `excuse` goes before the library's reason for a failure. */
static bool save_to(inspector *inspector, const char *path, const char *excuse) {
    if (save_as_found(inspector->world, path) != KIN_OK) {
        const char *error = kin_error(inspector->world);
        return action_say(inspector, TONE_ERROR, "%s %.*s", excuse, (int)strcspn(error, "\n"),
                          error);
    }
    inspector->unsaved = false;
    return action_say(inspector, TONE_PLAIN, "Saved %s.", path);
}

bool saving_save(inspector *inspector) {
    const char *path = buffer_string(&inspector->path);
    if (restamp(inspector))
        return action_say(inspector, TONE_ERROR,
                          "Not saved: another program has changed the file. "
                          "s overwrites it; S saves to another file.");
    bool saved = save_to(inspector, path, "Not saved; S saves to another file.");
    restamp(inspector);
    return saved;
}

bool saving_save_as(inspector *inspector) {
    buffer typed = inspector->line.text;
    const char *path = buffer_string(&typed);
    if (!*path) return action_say(inspector, TONE_ERROR, "error: wanted the path of a new file");
    if (exists(path))
        return action_say(inspector, TONE_ERROR, "error: %s exists; choose a new name", path);
    if (!save_to(inspector, path, "Not saved.")) return false;
    inspector->line.text = inspector->path;
    inspector->path = typed;
    line_clear(&inspector->line);
    restamp(inspector);
    return true;
}

void saving_rescue(inspector *inspector) {
    buffer aside = {.heap = &inspector->heap};
    bool named = buffer_printf(&aside, "%s" RESCUE_SUFFIX, buffer_string(&inspector->path));
    size_t stem = aside.size;
    for (unsigned number = 2; named && exists(aside.bytes); number++) {
        buffer_cut(&aside, stem);
        named = buffer_printf(&aside, ".%u", number);
    }
    if (!named)
        action_say(inspector, TONE_ERROR, "stopped, and the changes are lost: out of memory");
    else if (save_to(inspector, aside.bytes, "stopped, and the changes are lost:"))
        action_say(inspector, TONE_ERROR, "stopped; the unsaved changes are in %s", aside.bytes);
    buffer_free(&aside);
}
