/* The words that the inspector uses for things. Each call appends to `out`. */
#ifndef CLI_INSPECT_CAPTIONS_H
#define CLI_INSPECT_CAPTIONS_H

#include "cli/inspect/sheet.h"

/* Its name; or else its map, its prototype's id or a label. */
void caption_entity(buffer *out, const sheet *sheet, kin_entity entity);

/* What the targets are, and then more about them: place and labels, or kind and ancestry. */
void caption_title(buffer *out, const sheet *sheet);
void caption_subtitle(buffer *out, const sheet *sheet);

/* A row's value, with a reference by name; or for a heading what there is to say of it. */
void caption_value(buffer *out, const sheet *sheet, const sheet_row *row);

/* Where a row comes from: "own", "default", "mixin giant" and so on. */
void caption_source(buffer *out, const sheet *sheet, const sheet_row *row);

/* A row's value as it would be typed: JSON, without quotes where they are not needed. */
void caption_input(buffer *out, const sheet *sheet, const sheet_row *row);

/* A row's path, source and type. */
void caption_row(buffer *out, const sheet *sheet, const sheet_row *row);

/* Lines that say all about a row: its whole value, or each target's if they differ. */
void caption_details(buffer *out, const sheet *sheet, const sheet_row *row);

#endif
