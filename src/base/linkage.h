/* The library is compiled as one unit, src/kindred.c, in which every function that its files share
 * is static. So only the public names reach the linker, whatever the compiler or the build system.
 * The tool and the tests compile the files one by one, and can then call those functions. */
#ifndef BASE_LINKAGE_H
#define BASE_LINKAGE_H

#ifdef KIN_ONE_UNIT
#include "base/requirements.h"
#endif

/* Begins a function's declaration in a header. Its definition takes the same linkage. */
#if !defined(KIN_ONE_UNIT)
#define INTERNAL
#elif defined(__GNUC__) || defined(__clang__)
#define INTERNAL static __attribute__((unused))
#else
#define INTERNAL static
#endif

#endif
