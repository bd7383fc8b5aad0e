#include "json/escape.h"

#include "base/utf8.h"

#include <string.h>

/* The short escapes, and what each stands for. */
static const char letters[] = "\"\\/bfnrt";
static const char meanings[] = "\"\\/\b\f\n\r\t";

size_t escape_write(uint32_t character, char text[ESCAPE_SIZE]) {
    static const char hex[] = "0123456789abcdef";
    const char *meaning = memchr(meanings, (int)character, sizeof meanings - 1);
    text[0] = '\\';
    if (meaning) {
        text[1] = letters[meaning - meanings];
        return 2;
    }
    text[1] = 'u';
    text[2] = text[3] = '0';
    text[4] = hex[character >> 4];
    text[5] = hex[character & 15];
    return ESCAPE_SIZE;
}

uint32_t escape_meaning(char letter) {
    const char *found = memchr(letters, letter, sizeof letters - 1);
    return found ? (uint32_t)meanings[found - letters] : 0;
}

int escape_hex_value(char digit) {
    if (digit >= '0' && digit <= '9') return digit - '0';
    if (digit >= 'a' && digit <= 'f') return digit - 'a' + 10;
    if (digit >= 'A' && digit <= 'F') return digit - 'A' + 10;
    return -1;
}

char *escape_undo(char *quoted) {
    char *text = quoted + 1, *out = text + strcspn(text, "\"\\");
    const char *in = out;
    while (*in != '"') {
        if (*in != '\\') {
            *out++ = *in++;
        } else if (in[1] != 'u') {
            *out++ = (char)escape_meaning(in[1]);
            in += 2;
        } else {
            int character = escape_hex_value(in[4]) * 16 + escape_hex_value(in[5]);
            out += utf8_encode((uint32_t)character, out);
            in += ESCAPE_SIZE;
        }
    }
    *out = '\0';
    return text;
}
