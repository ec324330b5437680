#include "parsers.h"

#include <dlfcn.h>
#include <libxml/HTMLparser.h>
#include <libxml/parser.h>
#include <md4c-html.h>
#include <string.h>

// The function of that name, with the type that its header gives it.
#define FROM(library, name) ((__typeof__(&name))dlsym(library, #name))

static void *libxml2;

bool start_libxml2(void) {
    libxml2 = dlopen("libxml2.so.2", RTLD_LAZY);
    if (libxml2) FROM(libxml2, xmlInitParser)();
    return libxml2;
}

typedef struct {
    markup_handlers handlers;
    void *owner;
} listener;

// libxml2 calls each handler with its parser.
static listener *listener_of(void *parser) { return ((xmlParserCtxtPtr)parser)->_private; }

static bool report_open(void *parser, const xmlChar *namespace_name, const xmlChar *prefix, const xmlChar *name) {
    listener *to = listener_of(parser);
    bool goes_on = to->handlers.open(to->owner, (const char *)namespace_name, (const char *)prefix, (const char *)name);
    if (!goes_on) FROM(libxml2, xmlStopParser)(parser);
    return goes_on;
}

static void report_attribute(void *parser, const xmlChar *prefix, const xmlChar *name, const void *value, long length) {
    listener *to = listener_of(parser);
    to->handlers.attribute(to->owner, (const char *)prefix, (const char *)name, value, (int)length);
}

static void report_close(void *parser, const xmlChar *name) {
    listener *to = listener_of(parser);
    to->handlers.close(to->owner, (const char *)name);
}

static void report_text(void *parser, const xmlChar *text, int length) {
    listener *to = listener_of(parser);
    to->handlers.text(to->owner, (const char *)text, length);
}

static void report_fault(void *parser, xmlErrorPtr error) {
    listener *to = listener_of(parser);
    if (to && error->level == XML_ERR_FATAL && error->message) to->handlers.fault(to->owner, error->message, error->line);
}

// The attributes are names and values in turn.
static void open_html_element(void *parser, const xmlChar *name, const xmlChar **attributes) {
    if (!report_open(parser, NULL, NULL, name)) return;
    for (const xmlChar **pair = attributes; pair && pair[0]; pair += 2) {
        report_attribute(parser, NULL, pair[0], pair[1], pair[1] ? (long)strlen((const char *)pair[1]) : 0);
    }
}

// Each attribute is its name, its prefix, its namespace, and the start and the end of its value.
static void open_xml_element(void *parser, const xmlChar *name, const xmlChar *prefix, const xmlChar *namespace_name,
                             int namespace_count, const xmlChar **namespaces, int attribute_count, int defaulted_count,
                             const xmlChar **attributes) {
    if (!report_open(parser, namespace_name, prefix, name)) return;
    for (int index = 0; index < attribute_count - defaulted_count; index++) {
        const xmlChar **fields = attributes + 5 * index;
        report_attribute(parser, fields[1], fields[0], fields[3], fields[4] - fields[3]);
    }
}

static void close_xml_element(void *parser, const xmlChar *name, const xmlChar *prefix, const xmlChar *namespace_name) {
    report_close(parser, name);
}

// libxml2 compares each attribute of a tag with all before it, which takes hours for a million of them. Real texts
// have a few kilobytes of different names.
static const size_t room_for_names = 64 * 1024;

static void limit_names(xmlParserCtxtPtr parser) { FROM(libxml2, xmlDictSetLimit)(parser->dict, room_for_names); }

static bool had_room_for_names(xmlParserCtxtPtr parser) {
    return FROM(libxml2, xmlDictGetUsage)(parser->dict) <= room_for_names;
}



bool parse_html(const char *utf8, int length, markup_handlers handlers, void *owner) {
    htmlParserCtxtPtr parser = FROM(libxml2, htmlNewParserCtxt)();
    if (!parser) return false;
    limit_names(parser);
    parser->_private = &(listener){handlers, owner};
    *parser->sax = (xmlSAXHandler){
        .startElement = open_html_element,
        .endElement = report_close,
        .characters = report_text,
        .ignorableWhitespace = report_text,
    };
    int options = HTML_PARSE_RECOVER | HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC | HTML_PARSE_NOERROR |
                  HTML_PARSE_NOWARNING | XML_PARSE_HUGE;
    FROM(libxml2, htmlCtxtReadMemory)(parser, utf8, length, NULL, "UTF-8", options);
    bool had_room = had_room_for_names(parser);
    FROM(libxml2, htmlFreeParserCtxt)(parser);
    return had_room;
}

bool parse_xml(const char *utf8, int length, markup_handlers handlers, void *owner) {
    xmlParserCtxtPtr parser = FROM(libxml2, xmlNewParserCtxt)();
    if (!parser) return false;
    limit_names(parser);
    parser->_private = &(listener){handlers, owner};
    // With no handler for entities or for the document type, there is nothing to load them with.
    *parser->sax = (xmlSAXHandler){
        .initialized = XML_SAX2_MAGIC,
        .startElementNs = open_xml_element,
        .endElementNs = close_xml_element,
        .characters = report_text,
        .ignorableWhitespace = report_text,
        .cdataBlock = report_text,
        .serror = report_fault,
    };
    int options = XML_PARSE_RECOVER | XML_PARSE_NONET | XML_PARSE_IGNORE_ENC;
    // It makes a document, even so, for a text that declares entities.
    FROM(libxml2, xmlFreeDoc)(FROM(libxml2, xmlCtxtReadMemory)(parser, utf8, length, NULL, NULL, options));
    bool had_room = had_room_for_names(parser);
    FROM(libxml2, xmlFreeParserCtxt)(parser);
    return had_room;
}

bool markdown_to_html(const char *utf8, unsigned length, html_writer write, void *owner) {
    void *md4c = dlopen("libmd4c-html.so.0", RTLD_LAZY);
    return md4c && FROM(md4c, md_html)(utf8, length, write, owner, MD_DIALECT_GITHUB, 0) == 0;
}
