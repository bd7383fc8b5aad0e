/* The end of base/faults.c on Windows. Each call goes by the name of its like in POSIX. */
#include "base/win32.h"

/* A process cannot be forked to be stopped. But one whose every further call fails leaves the disk
 * just as if it had been. */
bool faults_stop_child(fault_plan plan, bool (*work)(void)) {
    plan.kind = FAULT_ONWARD;
    faults_arm(plan);
    bool done = work(), stopped = faults_disarm() != NULL;
    ck_assert(done || stopped);
    return stopped;
}

/* Handles are small multiples of 4. */
int faults_open_descriptors(void) {
    int count = 0;
    for (uintptr_t handle = 4; handle < 512; handle += 4)
        count += GetFileType((HANDLE)handle) == FILE_TYPE_DISK;
    return count;
}

static bool breaks(const char *call) {
    if (faults.plan.kind == FAULT_SIGNALS && !is_among(call, " link flock ")) return false;
    if (!strikes(call) || errno == EINTR) return false;
    SetLastError(errno == EIO ? ERROR_IO_DEVICE : ERROR_INVALID_FUNCTION);
    return true;
}

/* To open a file only to look at it, and to close it again, is one step. */
static bool is_looking;

static BOOL faulty_close(HANDLE handle) {
    bool was_looking = is_looking;
    is_looking = false;
    return CloseHandle(handle) && (was_looking || !breaks("close"));
}

static HANDLE opened_with(DWORD access, HANDLE handle) {
    is_looking = !access && handle != INVALID_HANDLE_VALUE;
    return handle;
}

#define STEP(name, call) (breaks(name) ? FALSE : (call))
#define OPENING(name, call) (breaks(name) ? INVALID_HANDLE_VALUE : (call))
#define CloseHandle(handle) faulty_close(handle)
#define CreateFileW(path, access, ...) \
    OPENING((access) ? "open" : "stat", opened_with(access, CreateFileW(path, access, __VA_ARGS__)))
#define CreateHardLinkW(...) STEP("link", CreateHardLinkW(__VA_ARGS__))
#define DeleteFileW(...) STEP("unlink", DeleteFileW(__VA_ARGS__))
#define DuplicateHandle(...) STEP("fcntl", DuplicateHandle(__VA_ARGS__))
#define FindFirstFileW(...) OPENING("opendir", FindFirstFileW(__VA_ARGS__))
#define FindNextFileW(...) STEP("readdir", FindNextFileW(__VA_ARGS__))
#define FlushFileBuffers(...) STEP("fsync", FlushFileBuffers(__VA_ARGS__))
#define LockFileEx(...) STEP("flock", LockFileEx(__VA_ARGS__))
#define MoveFileExW(...) STEP("rename", MoveFileExW(__VA_ARGS__))
#define ReadFile(file, bytes, size, ...) \
    STEP("read", ReadFile(file, bytes, (DWORD)shortened(size), __VA_ARGS__))
#define WriteFile(file, bytes, size, ...) \
    STEP("write", WriteFile(file, bytes, (DWORD)shortened(size), __VA_ARGS__))

#include "base/os_windows.c"
