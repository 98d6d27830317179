#include "content/xml.h"

#include "core/text.h"

#include <expat.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    XML_Parser parser;
    XmlForest *forest;
    const SourceFile *file;
    Xml *open;
    Xml **link; /* Where the next element goes. */
    int depth;
    size_t text_capacity[XML_DEPTH_MAX + 1];
    const char *refusal;
} Builder;

static Line key_path(const Xml *element) {
    if (!element->parent) { return (Line){0}; }
    Line outer = key_path(element->parent);
    if (!element->key[0]) { return outer; }
    Line index = element->line >= 0 ? line_of("[%d]", element->line) : (Line){0};
    return line_of("%s%s%s%s", outer.text, outer.text[0] ? "." : ": ", element->key, index.text);
}

static Line place_of(const Xml *element) {
    return line_of("%s%s", element->file->label,
                   element->key ? key_path(element).text : line_of(":%d", element->line).text);
}

void xml_warn(const Xml *element, const char *format, ...) {
    if (!element || element->forest->failed) { return; }
    va_list arguments;
    va_start(arguments, format);
    Line cause = line_of_list(format, arguments);
    va_end(arguments);
    if (warning_is_new(element->forest->warnings, cause.text)) {
        warning_add(element->forest->warnings, place_of(element).text, cause.text);
    }
}

void xml_fail(const Xml *element, const char *format, ...) {
    if (!element || element->forest->failed) { return; }
    va_list arguments;
    va_start(arguments, format);
    Line cause = line_of_list(format, arguments);
    va_end(arguments);
    element->forest->failed = true;
    error_set(element->forest->error, "%s: %s", place_of(element).text, cause.text);
}

static void refuse(Builder *builder, const char *refusal) {
    builder->refusal = refusal;
    XML_StopParser(builder->parser, XML_FALSE);
}

/* Returns the place after the word's zero byte. */
static char *append_word(char *at, const char *word) {
    size_t size = strlen(word) + 1;
    return (char *)memcpy(at, word, size) + size;
}

Xml *xml_create(XmlForest *forest, const SourceFile *file, const char *tag, const char *const *attributes) {
    size_t size = strlen(tag) + 2;
    int word_count = 0;
    for (; attributes[word_count]; word_count++) { size += strlen(attributes[word_count]) + 1; }
    if (word_count > 2 * XML_ATTRIBUTES_MAX || size > XML_TAG_SIZE_MAX) { return NULL; }
    Xml *element = allocate(1, sizeof(Xml) + size);
    element->forest = forest;
    element->file = file;
    char *end = append_word(element->words, tag);
    for (const char *const *word = attributes; *word; word++) { end = append_word(end, *word); }
    return element;
}

static void on_start(void *context, const char *tag, const char **attributes) {
    Builder *builder = context;
    if (builder->depth == XML_DEPTH_MAX) {
        refuse(builder, XML_DEPTH_RULE);
        return;
    }
    Xml *element = xml_create(builder->forest, builder->file, tag, attributes);
    if (!element) {
        refuse(builder, XML_TAG_RULE);
        return;
    }
    element->line = (int)XML_GetCurrentLineNumber(builder->parser);
    element->parent = builder->open;
    *builder->link = builder->open = element;
    builder->link = &element->child;
    builder->text_capacity[++builder->depth] = 0;
}

static void on_end(void *context, const char *tag) {
    (void)tag;
    Builder *builder = context;
    if (builder->refusal) { return; }
    builder->link = &builder->open->next;
    builder->open = builder->open->parent;
    builder->depth--;
}

static void on_text(void *context, const char *text, int length) {
    Builder *builder = context;
    Xml *element = builder->open;
    size_t needed = element->text_length + (size_t)length + 1;
    if (needed > builder->text_capacity[builder->depth]) {
        builder->text_capacity[builder->depth] = needed * 2;
        element->text = reallocate(element->text, needed, 2);
    }
    memcpy(element->text + element->text_length, text, (size_t)length);
    element->text_length = needed - 1;
    element->text[element->text_length] = '\0';
}

/* Declarations could make a small file expand without bound, and Tiled writes none. */
static void on_doctype(void *context, const char *name, const char *system, const char *public, int declares) {
    (void)name, (void)system, (void)public;
    if (declares) { refuse(context, "a DOCTYPE with declarations is not read; save the file again in Tiled"); }
}

bool xml_build(XmlForest *forest, const SourceFile *file, Xml **root) {
    Builder builder = {.parser = XML_ParserCreate(NULL), .forest = forest, .file = file, .link = root};
    XML_SetUserData(builder.parser, &builder);
    XML_SetElementHandler(builder.parser, on_start, on_end);
    XML_SetCharacterDataHandler(builder.parser, on_text);
    XML_SetStartDoctypeDeclHandler(builder.parser, on_doctype);
    const char *bytes = (const char *)file->bytes.data;
    if (XML_Parse(builder.parser, bytes, (int)file->bytes.size, XML_TRUE) != XML_STATUS_OK) {
        forest->failed = true;
        error_set(forest->error, "%s:%lu: %s", file->label, XML_GetCurrentLineNumber(builder.parser),
                  builder.refusal ? builder.refusal : XML_ErrorString(XML_GetErrorCode(builder.parser)));
    }
    XML_ParserFree(builder.parser);
    return !forest->failed;
}

const Xml *xml_parse(XmlForest *forest, const SourceFile *file, const char *tag, XmlBuild *build) {
    if (forest->failed) { return NULL; }
    int at = 0;
    while (at < forest->root_count && forest->roots[at]->file != file) { at++; }
    if (at == forest->root_count && !build(forest, file, &forest->roots[forest->root_count++])) { return NULL; }
    const Xml *root = forest->roots[at];
    if (!tag || xml_is(root, tag)) { return root; }
    xml_fail(root, "must hold a <%s>, not a <%.32s>", tag, root->words);
    return NULL;
}

static void free_siblings(Xml *element) {
    while (element) {
        Xml *next = element->next;
        free_siblings(element->child);
        free(element->text);
        free(element);
        element = next;
    }
}

void xml_forest_free(XmlForest *forest) {
    for (int index = 0; index < forest->root_count; index++) { free_siblings(forest->roots[index]); }
}

bool xml_is(const Xml *element, const char *tag) { return element && strcmp(element->words, tag) == 0; }

static const Xml *first_from(const Xml *element, const char *tag) {
    while (element && !xml_is(element, tag)) { element = element->next; }
    return element;
}

const Xml *xml_child(const Xml *element, const char *tag) { return element ? first_from(element->child, tag) : NULL; }
const Xml *xml_next(const Xml *element, const char *tag) { return element ? first_from(element->next, tag) : NULL; }

static const char *word_after(const char *word) { return word + strlen(word) + 1; }

const char *xml_text(const Xml *element, const char *attribute, const char *fallback) {
    if (!element) { return fallback; }
    for (const char *name = word_after(element->words); *name; name = word_after(word_after(name))) {
        if (strcmp(name, attribute) == 0) { return word_after(name); }
    }
    return fallback;
}

double xml_parse_number(const Xml *element, const char *what, const char *text, double min, double max, bool whole) {
    char *end;
    double number = strtod(text, &end);
    bool parsed = end != text && !end[strspn(end, " ")];
    if (parsed && number >= min && number <= max && (!whole || number == floor(number))) { return number; }
    xml_fail(element, "%s must be a %snumber from %.15g to %.15g, not \"%.32s\"", what, whole ? "whole " : "", min, max,
             text);
    return CLAMP(0, min, max);
}

double xml_number(const Xml *element, const char *attribute, double min, double max, double fallback) {
    const char *text = xml_text(element, attribute, NULL);
    return text ? xml_parse_number(element, attribute, text, min, max, false) : fallback;
}

int64_t xml_integer(const Xml *element, const char *attribute, int64_t min, int64_t max, int64_t fallback) {
    const char *text = xml_text(element, attribute, NULL);
    return text ? (int64_t)xml_parse_number(element, attribute, text, (double)min, (double)max, true) : fallback;
}
