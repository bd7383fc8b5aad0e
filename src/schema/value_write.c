/* Values to JSON. */
#include "base/utf8.h"
#include "schema/scalar.h"
#include "schema/snippet.h"
#include "schema/value.h"

static void write_reference(writing *writing, const void *value) {
    kin_entity entity;
    memcpy(&entity, value, sizeof entity);
    if (!entity.bits) {
        json_null(writing->json);
        return;
    }
    char text[2 * NUMBER_TEXT_SIZE] = "\"@";
    size_t size = 2;
    size += number_format_u64(kin_uid(entity), text + size);
    if (writing->slots) {
        text[size++] = ':';
        size += number_format_u64(kin_slot(entity), text + size);
    }
    text[size++] = '"';
    json_raw(writing->json, text, size);
}

/* The game may have stored any text, so what goes out is the compact form of what parses. */
static COLD void write_json(writing *writing, kin_text text) {
    const interner *texts = writing->context.interner;
    snippet parsed;
    message why;
    if (snippet_open_field(&parsed, writing->context.heap, interned_string(texts, text),
                           interned_string_size(texts, text), &why)) {
        json_text compact = json_text_of(&parsed.json.tree, parsed.root);
        json_raw(writing->json, compact.bytes, compact.size);
    } else {
        json_null(writing->json);
    }
    if (parsed.heap.failed) writing->json->failed = true;
    snippet_close(&parsed);
}

static void write_name(json_writer *json, const char *name) {
    if (name)
        json_string(json, name);
    else
        json_null(json);
}

static void write_record(writing *writing, const type *record, const char *value) {
    json_begin_object(writing->json);
    for (uint32_t i = 0; i < record->names.count; i++) {
        json_key(writing->json, record->names.at[i]);
        value_write(writing, record->fields[i].type, value + record->fields[i].offset);
    }
    json_end_object(writing->json);
}

static void write_items(writing *writing, const type *sequence, const void *value) {
    list_view list = value_items(writing->context.interner, sequence, value);
    json_begin_array(writing->json);
    for (uint32_t i = 0; i < list.count; i++)
        value_write(writing, sequence->element, list_item(list, i));
    json_end_array(writing->json);
}

void value_write(writing *writing, const type *type, const void *value) {
    json_writer *json = writing->json;
    switch (type->tag) {
    case TYPE_BOOL:
        if (*(const uint8_t *)value <= 1)
            json_bool(json, *(const uint8_t *)value);
        else
            json_null(json);
        break;
    case TYPE_I8:
    case TYPE_I16:
    case TYPE_I32:
    case TYPE_I64: json_i64(json, load_signed(type, value)); break;
    case TYPE_U8:
    case TYPE_U16:
    case TYPE_U32:
    case TYPE_U64: json_u64(json, load_unsigned(type, value)); break;
    case TYPE_F32: json_f32(json, (float)load_real(type, value)); break;
    case TYPE_F64: json_f64(json, load_real(type, value)); break;
    case TYPE_TEXT:
        json_string(json, interned_string(writing->context.interner, (kin_text){load_u32(value)}));
        break;
    case TYPE_JSON:
        if (load_u32(value))
            write_json(writing, (kin_text){load_u32(value)});
        else
            json_null(json);
        break;
    case TYPE_ENTITY: write_reference(writing, value); break;
    case TYPE_PROTO:
        write_name(json, context_proto_id(&writing->context, (kin_proto){load_u32(value)}));
        break;
    case TYPE_ENUM:
        write_name(json,
                   load_u32(value) < type->names.count ? type->names.at[load_u32(value)] : NULL);
        break;
    case TYPE_RECORD: write_record(writing, type, value); break;
    case TYPE_ARRAY:
    case TYPE_LIST: write_items(writing, type, value); break;
    }
}

static bool add_to_excerpt(void *user, const char *bytes, size_t size) {
    static const char dots[] = "...";
    excerpt *out = user;
    size_t left = sizeof out->text - sizeof dots - out->size, taken = size < left ? size : left;
    memcpy(out->text + out->size, bytes, taken);
    out->size += taken;
    if (taken == size) return true;

    /* Step back over the last character, which may be incomplete. */
    do out->size--;
    while (out->size > 0 && utf8_continues(out->text[out->size]));
    memcpy(out->text + out->size, dots, sizeof dots);
    out->size += sizeof dots - 1;
    return false;
}

COLD excerpt value_excerpt(const value_context *context, const type *type, const void *value) {
    excerpt out = {0};
    json_writer json;
    json_start(&json, add_to_excerpt, &out, (json_style){0});
    value_write(&(writing){.context = *context, .json = &json}, type, value);
    json_flush(&json);
    return out;
}
