/* Raw events from the window and devices, before the UI and input actions see them. Games read
 * actions instead; tests and hosts can make these events to stand in for a player. */
#ifndef DUNLIN_PLATFORM_H
#define DUNLIN_PLATFORM_H

#include "dunlin/math.h"

DN_BEGIN_API

/* A key's position, whatever the layout: its USB usage number. dn_key_from_name finds any key;
 * those that text fields and menus need have names here. */
typedef enum dn_key {
    DN_KEY_NONE = 0,
    DN_KEY_A = 4,
    DN_KEY_C = 6,
    DN_KEY_V = 25,
    DN_KEY_X = 27,
    DN_KEY_RETURN = 40,
    DN_KEY_ESCAPE = 41,
    DN_KEY_BACKSPACE = 42,
    DN_KEY_TAB = 43,
    DN_KEY_SPACE = 44,
    DN_KEY_HOME = 74,
    DN_KEY_PAGE_UP = 75,
    DN_KEY_DELETE = 76,
    DN_KEY_END = 77,
    DN_KEY_PAGE_DOWN = 78,
    DN_KEY_RIGHT = 79,
    DN_KEY_LEFT = 80,
    DN_KEY_DOWN = 81,
    DN_KEY_UP = 82,
    DN_KEY_KEYPAD_ENTER = 88,
    DN_KEY_LEFT_CTRL = 224,
    DN_KEY_LEFT_SHIFT = 225,
    DN_KEY_LEFT_ALT = 226,
    DN_KEY_LEFT_GUI = 227,
    DN_KEY_RIGHT_CTRL = 228,
    DN_KEY_RIGHT_SHIFT = 229,
    DN_KEY_RIGHT_ALT = 230,
    DN_KEY_RIGHT_GUI = 231,
    DN_KEY_LIMIT = 512, /* every key is below this */
} dn_key;

typedef enum dn_modifier {
    DN_MOD_SHIFT = 1,
    DN_MOD_CTRL = 2,
    DN_MOD_ALT = 4,
    DN_MOD_GUI = 8,
} dn_modifier;

typedef enum dn_mouse_button {
    DN_MOUSE_LEFT = 1,
    DN_MOUSE_MIDDLE = 2,
    DN_MOUSE_RIGHT = 3,
    DN_MOUSE_BACK = 4,
    DN_MOUSE_FORWARD = 5,
} dn_mouse_button;

typedef enum dn_pad_button {
    DN_PAD_A = 0,
    DN_PAD_B = 1,
    DN_PAD_X = 2,
    DN_PAD_Y = 3,
    DN_PAD_BACK = 4,
    DN_PAD_GUIDE = 5,
    DN_PAD_START = 6,
    DN_PAD_LEFT_STICK = 7,
    DN_PAD_RIGHT_STICK = 8,
    DN_PAD_LEFT_SHOULDER = 9,
    DN_PAD_RIGHT_SHOULDER = 10,
    DN_PAD_UP = 11,
    DN_PAD_DOWN = 12,
    DN_PAD_LEFT = 13,
    DN_PAD_RIGHT = 14,
    DN_PAD_BUTTON_LIMIT = 32, /* every button is below this */
} dn_pad_button;

typedef enum dn_pad_axis {
    DN_AXIS_LEFT_X = 0,
    DN_AXIS_LEFT_Y = 1,
    DN_AXIS_RIGHT_X = 2,
    DN_AXIS_RIGHT_Y = 3,
    DN_AXIS_LEFT_TRIGGER = 4,
    DN_AXIS_RIGHT_TRIGGER = 5,
} dn_pad_axis;

typedef enum dn_cursor_shape {
    DN_CURSOR_ARROW = 0,
    DN_CURSOR_HAND = 1,
    DN_CURSOR_TEXT = 2,
    DN_CURSOR_CROSSHAIR = 3,
    DN_CURSOR_MOVE = 4,
    DN_CURSOR_RESIZE_X = 5,
    DN_CURSOR_RESIZE_Y = 6,
    DN_CURSOR_FORBIDDEN = 7,
    DN_CURSOR_WAIT = 8,
} dn_cursor_shape;

typedef enum dn_raw_kind {
    DN_RAW_QUIT = 1,
    DN_RAW_KEY = 2,           /* code is a dn_key; down, repeat, modifiers, letter */
    DN_RAW_TEXT = 3,          /* text */
    DN_RAW_COMPOSITION = 4,   /* text being composed, "" at its end; code is the caret's index */
    DN_RAW_POINTER_MOVE = 5,  /* position */
    DN_RAW_MOUSE_BUTTON = 6,  /* code is a dn_mouse_button; down, position, clicks, modifiers */
    DN_RAW_WHEEL = 7,         /* wheel, position, modifiers */
    DN_RAW_POINTER_LEAVE = 8, /* the pointer left the window */
    DN_RAW_PAD_ADDED = 9,     /* pad; code tells one model or unit from another, or is zero */
    DN_RAW_PAD_REMOVED = 10,  /* pad */
    DN_RAW_PAD_BUTTON = 11,   /* code is a dn_pad_button; pad, down */
    DN_RAW_PAD_AXIS = 12,     /* code is a dn_pad_axis; pad, value */
    DN_RAW_FOCUS_LOST = 13,
    DN_RAW_TARGETS_RESET = 14, /* render targets have lost their contents */
    DN_RAW_DEVICE_RESET = 15,  /* every texture has been lost */
    DN_RAW_FINGER = 16,        /* code tells it from others that are down; down, position, clicks */
    DN_RAW_FINGER_MOVE = 17,   /* code, position */
    DN_RAW_DROP = 18,          /* text is the path of a file that was dropped on the window */
} dn_raw_kind;

typedef struct dn_raw_event {
    dn_raw_kind kind;
    int code;
    bool down;
    bool repeat;        /* the key is repeating, or the game already holds the axis */
    unsigned modifiers; /* dn_modifier bits */
    char letter;        /* 'a' to 'z' if the layout puts that letter on the key, for shortcuts */
    int clicks;         /* 2 for a double click */
    int pad;            /* a device number, which changes when the pad is plugged in again */
    float value;        /* -1 to 1 for a stick, 0 to 1 for a trigger */
    dn_vec2 position;   /* in logical screen pixels */
    dn_vec2 wheel;      /* notches: right and away from the player are positive */
    const char *text;   /* UTF-8; valid while the event is being handled */
    bool touch;         /* the app made this pointer or button event from a finger's */
} dn_raw_event;

/* Names are SDL's: "W", "Escape", "Left Shift"; "a", "dpup", "start"; "leftx", "lefttrigger".
 * Letter case is ignored. They fail, naming the word, if it is unknown. */
bool dn_key_from_name(const char *name, dn_key *key);
bool dn_pad_button_from_name(const char *name, dn_pad_button *button);
bool dn_pad_axis_from_name(const char *name, dn_pad_axis *axis);

DN_END_API

#endif
