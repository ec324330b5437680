#pragma once
#include <iconv.h>
#include <stdbool.h>

// libxml2 and md4c, each loaded when it is first needed. libxml2 brings ICU and the C++ library with it, which would
// slow every start and add to the memory of a reader that opens no page.

// What a parser reports as it reads. All text is UTF-8, and is valid only during the call.
typedef struct {
    // Returning false stops the parser. `namespace_name` and `prefix` may be null.
    bool (*open)(void *owner, const char *namespace_name, const char *prefix, const char *name);
    // It belongs to the element that was opened last.
    void (*attribute)(void *owner, const char *prefix, const char *name, const char *value, int length);
    void (*close)(void *owner, const char *name);
    void (*text)(void *owner, const char *text, int length);
    // For XML that is not well-formed. The parser goes on if it can.
    void (*fault)(void *owner, const char *message, int line);
} markup_handlers;

// Call it once, before the two parsers. Returns whether the library is installed.
bool start_libxml2(void);

// Both parsers return false if they stop for want of room for the names in the text.
bool parse_html(const char *utf8, int length, markup_handlers handlers, void *owner);

// It reads no file and no address that the text names.
bool parse_xml(const char *utf8, int length, markup_handlers handlers, void *owner);

typedef void (*html_writer)(const char *html, unsigned length, void *owner);

// Returns false if the library is not installed.
bool markdown_to_html(const char *utf8, unsigned length, html_writer write, void *owner);
