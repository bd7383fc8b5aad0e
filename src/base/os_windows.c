/* Windows 7 and later. Paths go to the system as UTF-16, whatever the program's code page.
 *
 * A file that another program has open can be neither replaced nor removed, and virus scanners,
 * indexers and cloud folders open each new file for a moment. So those calls try again. */
#include "base/os.h"

#ifdef _WIN32

#include "base/win32.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

/* The pauses double from 1 ms, and so come to two seconds in all. */
enum { LARGEST_TRANSFER = 1 << 30, LONGEST_PAUSE = 64, PATIENCE = 2000 };

static bool is_absence(DWORD cause) {
    return cause == ERROR_FILE_NOT_FOUND || cause == ERROR_PATH_NOT_FOUND ||
           cause == ERROR_DIRECTORY;
}

os_message os_last_error(void) {
    DWORD cause = GetLastError();
    os_message message = {"No such file or directory"};
    if (is_absence(cause)) return message;
    wchar_t text[sizeof message.text];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                      FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                  NULL, cause, 0, text, COUNT_OF(text), NULL);
    while (length && wcschr(L". \r\n", text[length - 1])) text[--length] = 0;
    if (!length ||
        !WideCharToMultiByte(CP_UTF8, 0, text, -1, message.text, sizeof message.text, NULL, NULL))
        (void)snprintf(message.text, sizeof message.text, "system error %lu", cause);
    SetLastError(cause);
    return message;
}

os_cause os_last_cause(void) {
    DWORD cause = GetLastError();
    if (is_absence(cause) || cause == ERROR_INVALID_NAME || cause == ERROR_INVALID_DRIVE)
        return OS_CAUSE_MISSING;
    if (cause == ERROR_CANT_RESOLVE_FILENAME) return OS_CAUSE_LINK_LOOP;
    return cause == ERROR_FILE_EXISTS || cause == ERROR_ALREADY_EXISTS ? OS_CAUSE_EXISTS
                                                                       : OS_CAUSE_OTHER;
}

/* Whether the file system has no such operation, as opposed to having failed at it. */
static bool unsupported(void) {
    return GetLastError() == ERROR_INVALID_FUNCTION || GetLastError() == ERROR_NOT_SUPPORTED;
}

/* After a failure, pauses and returns true if the call is worth another try. `waited` starts at 0.
 * "Access denied" is also what Windows says of a file that is open, or on its way out. */
static bool worth_waiting(DWORD *waited) {
    DWORD cause = GetLastError(), pause = *waited < LONGEST_PAUSE ? *waited + 1 : LONGEST_PAUSE;
    if (*waited >= PATIENCE || (cause != ERROR_SHARING_VIOLATION && cause != ERROR_LOCK_VIOLATION &&
                                cause != ERROR_ACCESS_DENIED && cause != ERROR_DELETE_PENDING))
        return false;
    Sleep(pause);
    *waited += pause;
    return true;
}

/* ---- Paths ----------------------------------------------------------------------------------- */

/* Windows takes memory from the process's heap for each path, and so do we. */
static void *system_new(size_t size) {
    void *block = HeapAlloc(GetProcessHeap(), HEAP_ZERO_MEMORY, size);
    if (!block) SetLastError(ERROR_NOT_ENOUGH_MEMORY);
    return block;
}

static void system_free(void *block) {
    DWORD cause = GetLastError();
    if (block) HeapFree(GetProcessHeap(), 0, block);
    SetLastError(cause);
}

/* The absolute path in the form \\?\C:\folder or \\?\UNC\server\share, which has no limit of 260
 * characters, and room for two more. */
static wchar_t *absolute_path(const wchar_t *path) {
    enum { PREFIX_ROOM = 8 };
    DWORD size = GetFullPathNameW(path, 0, NULL, NULL);
    wchar_t *block = size ? system_new((PREFIX_ROOM + size + 2) * sizeof *block) : NULL;
    if (!block) return NULL;
    wchar_t *full = block + PREFIX_ROOM;
    DWORD length = GetFullPathNameW(path, size, full, NULL);
    if (!length || length >= size) { /* another thread has changed the working folder */
        system_free(block);
        SetLastError(ERROR_BAD_PATHNAME);
        return NULL;
    }
    const wchar_t *prefix = L"\\\\?\\";
    if (wcsncmp(full, prefix, 4) == 0 || wcsncmp(full, L"\\\\.\\", 4) == 0)
        prefix = L"";
    else if (full[0] == L'\\')
        prefix = L"\\\\?\\UNC", full++;
    wmemcpy(block, prefix, wcslen(prefix));
    wmemmove(block + wcslen(prefix), full, wcslen(full) + 1);
    return block;
}

/* For system_free(), or NULL. */
static wchar_t *system_path(const char *path) {
    SetLastError(ERROR_PATH_NOT_FOUND);
    int size = *path ? MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, NULL, 0) : 0;
    wchar_t *wide = size ? system_new((size_t)size * sizeof *wide) : NULL;
    if (!wide) return NULL;
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, size);
    wchar_t *full = absolute_path(wide);
    system_free(wide);
    return full;
}

/* ---- Open files ------------------------------------------------------------------------------ */

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

/* Opens a folder too. With no `access` it only looks, which no other program can stand in the way
 * of. */
static bool open_with(const char *path, DWORD access, DWORD how, DWORD flags, os_file *file) {
    wchar_t *wide = system_path(path);
    if (!wide) return false;
    DWORD waited = 0;
    do file->handle = CreateFileW(wide, access, SHARE_ALL, NULL, how, flags, NULL);
    while (file->handle == INVALID_HANDLE_VALUE && access && worth_waiting(&waited));
    system_free(wide);
    return file->handle != INVALID_HANDLE_VALUE;
}

bool os_open(const char *path, os_file *file) {
    return open_with(path, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, file);
}

bool os_open_at_once(const char *path, os_file *file) {
    return os_open(path, file);
}

bool os_create(const char *path, uint32_t permissions, os_file *file) {
    DWORD attributes = permissions & 0200U ? FILE_ATTRIBUTE_NORMAL : FILE_ATTRIBUTE_READONLY;
    return open_with(path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW,
                     attributes | FILE_FLAG_OPEN_REPARSE_POINT, file);
}

bool os_open_to_lock(const char *path, os_file *file) {
    return open_with(path, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT, file);
}

/* A lock here bars reading too, so it is on a byte that no file reaches. */
os_lock_result os_lock(os_file file) {
    OVERLAPPED place = {.OffsetHigh = INT32_MAX};
    if (LockFileEx(file.handle, LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &place)) return OS_LOCK_HELD;
    return unsupported() ? OS_LOCK_UNSUPPORTED : OS_LOCK_FAILED;
}

bool os_duplicate(os_file file, os_file *copy) {
    HANDLE self = GetCurrentProcess();
    return DuplicateHandle(self, file.handle, self, &copy->handle, 0, FALSE, DUPLICATE_SAME_ACCESS);
}

/* A file in a cloud folder is a reparse point too, but it stands for no other name. */
static bool is_symbolic_link(os_file file) {
    FILE_ATTRIBUTE_TAG_INFO tag;
    return GetFileInformationByHandleEx(file.handle, FileAttributeTagInfo, &tag, sizeof tag) &&
           IsReparseTagNameSurrogate(tag.ReparseTag);
}

static uint64_t from_halves(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

bool os_file_info(os_file file, os_info *info) {
    enum { TICKS_A_SECOND = 10000000 };
    *info = (os_info){.type = OS_TYPE_OTHER};
    if (GetFileType(file.handle) != FILE_TYPE_DISK) return true;
    BY_HANDLE_FILE_INFORMATION found;
    if (!GetFileInformationByHandle(file.handle, &found)) return false;
    DWORD attributes = found.dwFileAttributes;
    FILETIME time = found.ftLastWriteTime;
    *info = (os_info){.type = attributes & FILE_ATTRIBUTE_DIRECTORY ? OS_TYPE_FOLDER : OS_TYPE_FILE,
                      .size = from_halves(found.nFileSizeHigh, found.nFileSizeLow),
                      .device = found.dwVolumeSerialNumber,
                      .inode = from_halves(found.nFileIndexHigh, found.nFileIndexLow),
                      .permissions = attributes & FILE_ATTRIBUTE_READONLY ? 0444U : 0666U,
                      .modified = (int64_t)(from_halves(time.dwHighDateTime, time.dwLowDateTime) /
                                            TICKS_A_SECOND)};
    if (attributes & FILE_ATTRIBUTE_REPARSE_POINT && is_symbolic_link(file))
        info->type = OS_TYPE_LINK;
    return true;
}

static DWORD transfer_size(size_t size) {
    return size < LARGEST_TRANSFER ? (DWORD)size : LARGEST_TRANSFER;
}

/* With no `offset`, reads from where the last read ended. */
static bool read_fully(os_file file, const uint64_t *offset, char *bytes, size_t size,
                       size_t *got) {
    for (*got = 0; *got < size;) {
        uint64_t at = offset ? *offset + *got : 0;
        OVERLAPPED place = {.Offset = (DWORD)at, .OffsetHigh = (DWORD)(at >> 32)};
        DWORD count;
        if (!ReadFile(file.handle, bytes + *got, transfer_size(size - *got), &count,
                      offset ? &place : NULL))
            return GetLastError() == ERROR_HANDLE_EOF || GetLastError() == ERROR_BROKEN_PIPE;
        if (!count) break;
        *got += count;
    }
    return true;
}

bool os_read(os_file file, char *bytes, size_t size, size_t *got) {
    return read_fully(file, NULL, bytes, size, got);
}

bool os_read_at(os_file file, uint64_t offset, char *bytes, size_t size, size_t *got) {
    return read_fully(file, &offset, bytes, size, got);
}

bool os_write(os_file file, const char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        DWORD count;
        if (!WriteFile(file.handle, bytes + done, transfer_size(size - done), &count, NULL))
            return false;
        if (!count) return SetLastError(ERROR_DISK_FULL), false;
        done += count;
    }
    return true;
}

/* The file has its folder's access list, and os_create() has made it read-only if need be. */
bool os_copy_access(heap *heap, os_file file, const char *path, const os_info *from) {
    (void)file, (void)path, (void)from;
    return !heap->failed;
}

bool os_sync(os_file file) {
    return FlushFileBuffers(file.handle) || unsupported();
}

bool os_close(os_file file) {
    return CloseHandle(file.handle);
}

void os_abandon(os_file file) {
    DWORD cause = GetLastError();
    CloseHandle(file.handle);
    SetLastError(cause);
}

/* ---- Names ----------------------------------------------------------------------------------- */

static bool look_at(const char *path, DWORD flags, os_info *info) {
    os_file file;
    if (!open_with(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags, &file)) return false;
    bool described = os_file_info(file, info);
    os_abandon(file);
    return described;
}

bool os_path_info(const char *path, os_info *info) {
    return look_at(path, 0, info);
}

bool os_name_info(const char *path, os_info *info) {
    return look_at(path, FILE_FLAG_OPEN_REPARSE_POINT, info);
}

/* It gives where the last link points, and fails unless something is there. */
bool os_read_link(const char *path, char target[OS_MAX_PATH]) {
    os_file file;
    if (!open_with(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, &file)) return false;
    wchar_t wide[OS_MAX_PATH];
    DWORD length = GetFinalPathNameByHandleW(file.handle, wide, OS_MAX_PATH, 0);
    os_abandon(file);
    if (length >= OS_MAX_PATH) return SetLastError(ERROR_FILENAME_EXCED_RANGE), false;
    return length && WideCharToMultiByte(CP_UTF8, 0, wide, -1, target, OS_MAX_PATH, NULL, NULL);
}

bool os_link(const char *existing, const char *name) {
    wchar_t *old = system_path(existing), *added = old ? system_path(name) : NULL;
    bool linked = added && CreateHardLinkW(added, old, NULL);
    system_free(old);
    system_free(added);
    return linked;
}

static bool displace_once(const wchar_t *path, const wchar_t *by) {
    return by ? MoveFileExW(by, path, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)
              : DeleteFileW(path);
}

/* Removes `path`, or puts the file `by` in its place. As on other systems, `path` may be
 * read-only. */
static bool displace(const wchar_t *path, const wchar_t *by) {
    DWORD attributes = GetFileAttributesW(path), waited = 0;
    bool is_file =
        attributes != INVALID_FILE_ATTRIBUTES && !(attributes & FILE_ATTRIBUTE_DIRECTORY);
    bool lifted = is_file && attributes & FILE_ATTRIBUTE_READONLY &&
                  SetFileAttributesW(path, attributes & ~(DWORD)FILE_ATTRIBUTE_READONLY);
    while (!displace_once(path, by)) {
        if (worth_waiting(&waited)) continue;
        DWORD cause = GetLastError();
        if (lifted) SetFileAttributesW(path, attributes);
        return SetLastError(cause), false;
    }
    return true;
}

bool os_rename(const char *from, const char *to) {
    wchar_t *by = system_path(from), *path = by ? system_path(to) : NULL;
    bool renamed = path && displace(path, by);
    system_free(by);
    system_free(path);
    return renamed;
}

bool os_remove(const char *path) {
    wchar_t *wide = system_path(path);
    bool removed = wide && (displace(wide, NULL) || is_absence(GetLastError()));
    system_free(wide);
    return removed;
}

/* ---- Folders --------------------------------------------------------------------------------- */

bool os_make_folder(const char *path) {
    wchar_t *wide = system_path(path);
    bool made = wide && CreateDirectoryW(wide, NULL);
    system_free(wide);
    return made;
}

typedef struct folder_search {
    HANDLE handle; /* invalid for a drive with nothing on it */
    bool first_is_due;
    WIN32_FIND_DATAW entry;
    char name[3 * MAX_PATH];
} folder_search;

bool os_folder_open(const char *path, os_folder *folder) {
    wchar_t *pattern = system_path(path);
    folder_search *search = pattern ? system_new(sizeof *search) : NULL;
    if (search) {
        wchar_t *end = pattern + wcslen(pattern);
        wmemcpy(end - (end[-1] == L'\\'), L"\\*", 3);
        search->handle = FindFirstFileW(pattern, &search->entry);
        search->first_is_due = search->handle != INVALID_HANDLE_VALUE;
    }
    bool opened = search && (search->first_is_due || GetLastError() == ERROR_FILE_NOT_FOUND);
    if (!opened) system_free(search);
    system_free(pattern);
    folder->stream = opened ? search : NULL;
    return opened;
}

bool os_folder_next(os_folder folder, const char **name) {
    folder_search *search = folder.stream;
    *name = NULL;
    if (search->handle == INVALID_HANDLE_VALUE) return true;
    if (!search->first_is_due && !FindNextFileW(search->handle, &search->entry))
        return GetLastError() == ERROR_NO_MORE_FILES;
    search->first_is_due = false;
    if (WideCharToMultiByte(CP_UTF8, 0, search->entry.cFileName, -1, search->name,
                            sizeof search->name, NULL, NULL))
        *name = search->name;
    return *name != NULL;
}

void os_folder_close(os_folder folder) {
    folder_search *search = folder.stream;
    DWORD cause = GetLastError();
    if (search->handle != INVALID_HANDLE_VALUE) FindClose(search->handle);
    SetLastError(cause);
    system_free(search);
}

/* NTFS can, but other file systems refuse in ways of their own. So only a fault of the disk counts.
 */
bool os_folder_sync(const char *path) {
    wchar_t *wide = system_path(path);
    if (!wide) return false;
    os_file folder = {CreateFileW(wide, FILE_APPEND_DATA, SHARE_ALL, NULL, OPEN_EXISTING,
                                  FILE_FLAG_BACKUP_SEMANTICS, NULL)};
    system_free(wide);
    bool opened = folder.handle != INVALID_HANDLE_VALUE, synced = opened && os_sync(folder);
    if (opened) os_abandon(folder);
    DWORD cause = GetLastError();
    return synced || (cause != ERROR_IO_DEVICE && cause != ERROR_CRC && cause != ERROR_DISK_FULL);
}

/* ---- The process ----------------------------------------------------------------------------- */

uint64_t os_process_stamp(void) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return (uint64_t)GetCurrentProcessId() << 40 ^
           from_halves(now.dwHighDateTime, now.dwLowDateTime);
}

/* ---- Numbers as text ------------------------------------------------------------------------- */

/* Not every C library here can give one thread a locale of its own. */
os_locale os_locale_enter(void) {
    return (os_locale){.failed = strcmp(localeconv()->decimal_point, ".") != 0};
}

void os_locale_leave(os_locale locale) {
    (void)locale;
}

#endif
