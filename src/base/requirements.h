/* What the library needs of its compiler and of cJSON, so that a build by other means than the
 * Makefile gives the same library. It comes before any system header. */
#ifndef BASE_REQUIREMENTS_H
#define BASE_REQUIREMENTS_H

// NOLINTBEGIN(bugprone-reserved-identifier)
#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700
#endif
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE 1
#endif
#ifndef _DARWIN_C_SOURCE
#define _DARWIN_C_SOURCE 1
#endif
#ifndef _FILE_OFFSET_BITS
#define _FILE_OFFSET_BITS 64
#endif
#if defined _MSC_VER && !defined _CRT_SECURE_NO_WARNINGS
#define _CRT_SECURE_NO_WARNINGS
#endif
// NOLINTEND(bugprone-reserved-identifier)

/* A fused multiply-add rounds differently, and relative edits must give one result everywhere.
 * gcc ignores the standard pragma, and fuses only in its own dialects of C. */
#if defined _MSC_VER && !defined __clang__
#pragma fp_contract(off)
#elif defined __clang__ || !defined __GNUC__
#pragma STDC FP_CONTRACT OFF
#elif !defined __STRICT_ANSI__ && defined __FP_FAST_FMA
#pragma GCC optimize("fp-contract=off")
#endif

#ifdef __FAST_MATH__
#error "kindred cannot be compiled with -ffast-math: its numbers must be the same everywhere"
#endif

/* The x87 rounds twice. */
#if (defined __i386__ && !defined __SSE2_MATH__ && !defined _M_IX86_FP) || \
    (defined _M_IX86_FP && _M_IX86_FP < 2)
#error "on 32-bit x86, kindred needs -msse2 -mfpmath=sse: its numbers must be the same everywhere"
#endif

#include <cjson/cJSON.h>

#if CJSON_VERSION_MAJOR * 10000 + CJSON_VERSION_MINOR * 100 + CJSON_VERSION_PATCH < 10713
#error "kindred needs cJSON 1.7.13 or later"
#endif

#endif
