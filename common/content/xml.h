/* Tiled's files as trees of XML elements; a JSON file gives the tree that its XML form would. Errors read
 * `FILE:LINE: cause`, or `FILE: key.path: cause`; the first one sticks, so callers read straight through.
 * Every function accepts a NULL element, which has no attributes or children. */
#pragma once

#include "content/source.h"
#include "content/warnings.h"

enum { XML_DEPTH_MAX = 32, XML_ATTRIBUTES_MAX = 32, XML_TAG_SIZE_MAX = 16 << 10 };

typedef struct Xml Xml;

/* Files that are read together and share one error. Start with only `error` and `warnings` set. */
typedef struct {
    Error *error;
    Warnings *warnings;
    bool failed;
    Xml *roots[BUNDLE_FILES_MAX];
    int root_count;
} XmlForest;

struct Xml {
    XmlForest *forest;
    const SourceFile *file;
    int line;        /* From JSON: its index in the list `key`, or -1. */
    const char *key; /* From JSON: the member that it came from, or "". NULL from XML. */
    Xml *parent, *child, *next;
    char *text; /* NULL when there is none. */
    size_t text_length;
    char words[]; /* The tag, then each attribute's name and value, then an empty word. */
};

/* Makes a file's tree. Sets `root` to whatever was built, even on failure. */
typedef bool XmlBuild(XmlForest *forest, const SourceFile *file, Xml **root);
XmlBuild xml_build; /* From XML text, on expat. */

/* The file's root element, which must be `tag` unless that is NULL. NULL on failure. Each file is parsed once. */
const Xml *xml_parse(XmlForest *forest, const SourceFile *file, const char *tag, XmlBuild *build);
void xml_forest_free(XmlForest *forest);

PRINTF_LIKE(2, 3) void xml_fail(const Xml *element, const char *format, ...);
PRINTF_LIKE(2, 3) void xml_warn(const Xml *element, const char *format, ...);

/* An element that is linked to nothing yet. `attributes` are names and values in turn, up to a NULL.
 * NULL when they are over the limits above. */
Xml *xml_create(XmlForest *forest, const SourceFile *file, const char *tag, const char *const *attributes);
#define XML_TAG_RULE "the tag is over the limit of 32 attributes and 16 KiB"
#define XML_DEPTH_RULE "nests deeper than the limit of 32"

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
