/* What a path means under a world's schema. */
#ifndef API_ROUTE_H
#define API_ROUTE_H

#include "type/type.h"

typedef struct route {
    const type *type; /* at its end; NULL if the schema has no such path */
    uint32_t component;
    bool whole;  /* it names the component itself */
    bool direct; /* it goes through records and arrays alone, and so has an `offset` */
    uint32_t offset;
    /* If it is direct and ends in an integer: the type's size, and the values that it may have. */
    uint32_t integer_size;
    int64_t low, high;
} route;

enum { RECENT_ROUTES = 32 };

/* That of a path which has lately been given as text. */
typedef struct recent_route {
    char text[56]; /* empty if there is none, or it is too long to keep */
    route route;
} recent_route;

#endif
