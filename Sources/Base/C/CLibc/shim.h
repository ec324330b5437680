#pragma once
#include <locale.h>
#include <malloc.h>
#include <spawn.h>
#include <stddef.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/timerfd.h>

// glibc declares these only under _GNU_SOURCE, which Swift's Glibc module is built without.
extern int wcwidth(wchar_t);
extern int pipe2(int[2], int);
extern int memfd_create(const char *, unsigned int);
extern int posix_spawn_file_actions_addclosefrom_np(posix_spawn_file_actions_t *, int);
static const short spawn_in_new_session = 0x80;

static inline void use_one_malloc_arena(void) { mallopt(M_ARENA_MAX, 1); }

static inline void fix_mmap_threshold(void) { mallopt(M_MMAP_THRESHOLD, 128 * 1024); }

// Swift sees `flock` as the structure of that name.
static inline int lock_exclusively_without_waiting(int descriptor) { return flock(descriptor, LOCK_EX | LOCK_NB); }

static inline locale_t unicode_locale(void) {
    static __thread locale_t unicode;
    if (!unicode) unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    return unicode;
}

// wcwidth under a UTF-8 locale, whatever the process's own locale is.
static inline int cell_width(unsigned int scalar) {
    locale_t previous = uselocale(unicode_locale());
    int width = wcwidth((wchar_t)scalar);
    uselocale(previous);
    return width;
}
