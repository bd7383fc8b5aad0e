#include "cli/host.h"

#ifdef _WIN32

#include "base/win32.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdlib.h>

static UINT first_code_page;

static void restore_code_page(void) {
    fflush(NULL);
    SetConsoleOutputCP(first_code_page);
}

static char *to_utf8(const wchar_t *wide) {
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = size ? malloc((size_t)size) : NULL;
    if (text) WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

bool host_begin(int *count, char ***arguments) {
    /* What is sent to a file must be the bytes that any other system would send. */
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    first_code_page = GetConsoleOutputCP();
    if (first_code_page && SetConsoleOutputCP(CP_UTF8)) atexit(restore_code_page);

    /* Those of main() have lost whatever the code page cannot spell. */
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    *arguments = wide ? calloc((size_t)*count + 1, sizeof **arguments) : NULL;
    bool ok = *arguments != NULL;
    for (int i = 0; ok && i < *count; i++) ok = ((*arguments)[i] = to_utf8(wide[i])) != NULL;
    LocalFree(wide);
    return ok;
}

bool host_is_terminal(FILE *file) {
    HANDLE console = (HANDLE)_get_osfhandle(_fileno(file));
    DWORD mode;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

int host_write_error(void) {
    DWORD cause = GetLastError();
    if (cause == ERROR_NO_DATA || cause == ERROR_BROKEN_PIPE || cause == ERROR_PIPE_NOT_CONNECTED)
        return EPIPE;
    return errno ? errno : EIO;
}

#endif
