/* Microsoft's headers are not to be had here, so clang-cl reads MinGW's. Those want GNU C, which
 * they get until they have all been read. kindred's own files then see what MSVC would show. */
#pragma clang system_header
#pragma push_macro("_MSC_VER")
#undef _MSC_VER

#ifdef WITH_WINDOWS_H
#include "base/win32.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#endif

#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#define __INTRIN_H    /* MinGW's stand for clang's <intrin.h> */
#undef SEVERITY_ERROR /* the library reads <windows.h> only after its own use of that name */
#undef __GNUC__
#undef __MINGW32__
#pragma pop_macro("_MSC_VER")
