/* A key is a Unicode character, or one of these. */
#ifndef CLI_INSPECT_KEYS_H
#define CLI_INSPECT_KEYS_H

#define CONTROL(letter) ((letter)&0x1f)

enum {
    PRESS_TAB = '\t',
    PRESS_ENTER = '\n',
    PRESS_INTERRUPT = CONTROL('C'),
    PRESS_ESCAPE = 0x1b,
    PRESS_NOTHING = 0x110000, /* the screen needs drawing */
    PRESS_UP,                 /* from here to PRESS_END, they move */
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_HOME,
    PRESS_END,
    PRESS_BACKSPACE,
    PRESS_DELETE
};

#endif
