/* <windows.h>, with as few of its names as it will give: the library is one unit, so they meet all
 * of ours. */
#ifndef BASE_WIN32_H
#define BASE_WIN32_H

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#ifndef NOMINMAX
#define NOMINMAX
#endif
#ifndef NOGDI
#define NOGDI
#endif
#ifndef NOUSER
#define NOUSER
#endif
#include <windows.h>
#undef near
#undef far

#endif
