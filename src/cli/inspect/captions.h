/* The words that the inspector uses for things. Each call appends to `out`. */
#ifndef CLI_INSPECT_CAPTIONS_H
#define CLI_INSPECT_CAPTIONS_H

#include "cli/inspect/sheet.h"

/* Its name; or else its map, its prototype's id or a label. */
void caption_entity(buffer *out, const kin_world *world, kin_entity entity);

/* What the targets are, and then more about them: place and labels, or kind and ancestry. */
void caption_title(buffer *out, const kin_world *world, const targets *targets);
void caption_subtitle(buffer *out, const kin_world *world, const targets *targets);

/* A row's value, or for a heading what there is to say of the component. */
void caption_value(buffer *out, const sheet *sheet, const sheet_row *row);

/* A row's path, source and type. */
void caption_row(buffer *out, const sheet *sheet, const sheet_row *row);

/* Lines that say all about a row: its whole value, or each target's if they differ. */
void caption_details(buffer *out, const kin_world *world, const sheet *sheet, const sheet_row *row);

#endif
