/* XML files as trees, on expat. Errors read `FILE:LINE: cause`; the first one sticks, so callers read straight through.
 * Every function accepts a NULL element, which has no attributes or children. */
#pragma once

#include "content/source.h"

enum { XML_DEPTH_MAX = 32, XML_ATTRIBUTES_MAX = 32, XML_TAG_SIZE_MAX = 16 << 10 };

typedef struct Xml Xml;

/* Files that are read together and share one error. Start with only `error` set. */
typedef struct {
    Error *error;
    bool failed;
    Xml *roots[BUNDLE_FILES_MAX];
    int root_count;
} XmlForest;

struct Xml {
    XmlForest *forest;
    const SourceFile *file;
    int line;
    Xml *parent, *child, *next;
    char *text; /* NULL when there is none. */
    size_t text_length;
    char words[]; /* The tag, then each attribute's name and value, then an empty word. */
};

/* The file's root element, which must be `tag`. NULL on failure. Each file is parsed once. */
const Xml *xml_parse(XmlForest *forest, const SourceFile *file, const char *tag);
void xml_forest_free(XmlForest *forest);

PRINTF_LIKE(2, 3) void xml_fail(const Xml *element, const char *format, ...);

bool xml_is(const Xml *element, const char *tag);

/* The first child, or the next sibling, with that tag. */
const Xml *xml_child(const Xml *element, const char *tag);
const Xml *xml_next(const Xml *element, const char *tag);

/* An attribute, or `fallback` without it. Numbers are within their range even after an error. */
const char *xml_text(const Xml *element, const char *attribute, const char *fallback);
double xml_number(const Xml *element, const char *attribute, double min, double max, double fallback);
int64_t xml_integer(const Xml *element, const char *attribute, int64_t min, int64_t max, int64_t fallback);

/* Parses `text`, which the error calls `what`. */
double xml_parse_number(const Xml *element, const char *what, const char *text, double min, double max, bool whole);
