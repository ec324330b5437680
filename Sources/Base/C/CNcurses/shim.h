#pragma once
#define NCURSES_WIDECHAR 1
#define NCURSES_NOMACROS 1
#include <curses.h>
#include <sys/ioctl.h>

// Swift imports neither these macros nor, under strict concurrency, these globals.

static const attr_t attribute_bold = A_BOLD;
static const attr_t attribute_dim = A_DIM;
static const attr_t attribute_italic = A_ITALIC;
static const attr_t attribute_reverse = A_REVERSE;
static const attr_t attribute_underline = A_UNDERLINE;

static inline int color_count(void) { return COLORS; }

static inline SCREEN *open_standard_screen(void) { return newterm(NULL, stdout, stdin); }

static inline void repaint_everything(void) { clearok(curscr, TRUE); }

static inline void redraw_row(int row) { wredrawln(stdscr, row, 1); }

// Pairs past 32767 only fit through the options pointer.
static inline void set_pen(attr_t attributes, int pair) { attr_set(attributes, 0, &pair); }

// The terminal's string for a capability, or NULL where it has none.
static inline const char *capability(const char *name) {
    const char *value = tigetstr(name);
    return value == (const char *)-1 ? NULL : value;
}

static inline struct winsize window_size(void) {
    struct winsize size = {0};
    ioctl(1, TIOCGWINSZ, &size);
    return size;
}
