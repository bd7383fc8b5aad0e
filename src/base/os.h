/* Every call to the operating system. A port rewrites os.c and nothing else. */
#ifndef BASE_OS_H
#define BASE_OS_H

#include "base/heap.h"

typedef struct os_file {
    int descriptor;
} os_file;

#endif
