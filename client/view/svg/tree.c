#include "view/svg/tree.h"

#include "platform/text_encoding.h"
#include "view/svg/limits.h"

#define XML_DTD 1 /* Declares expat's guard against entities that multiply. */
#include <ctype.h>
#include <expat.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static const char UNDRAWN[] = "metadata title desc script foreignObject animate animateMotion animateTransform set";

typedef struct {
    XML_Parser parser;
    SvgTree *tree;
    SvgElement *open, *previous; /* `previous` is the last child of `open`. */
    int depth, skipped_depth, entity_count;
    size_t size, text_size;
    char prefix[32];   /* The root's, with its colon. */
    char encoding[32]; /* One that expat does not know. */
    Error refusal;
} SvgReader;

static char *copy_of(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(allocate(size, 1), text, size);
}

static bool is_among(const char *word, const char *words) {
    size_t length = strlen(word);
    for (const char *at = words; length > 0 && (at = strstr(at, word)); at += length) {
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0')) { return true; }
    }
    return false;
}

bool svg_is(const SvgElement *element, const char *tags) { return element && is_among(element->tag, tags); }

const char *svg_attribute(const SvgElement *element, const char *name) {
    for (int i = 0; i < element->attribute_count; i++) {
        if (strcmp(element->attributes[i].name, name) == 0) { return element->attributes[i].value; }
    }
    return NULL;
}

static bool is_within(SvgReader *reader, size_t amount, int limit, const char *what) {
    if (amount > (size_t)limit && !reader->refusal.text[0]) {
        error_set(&reader->refusal, "is over the limit of %d %s", limit, what);
        XML_StopParser(reader->parser, XML_FALSE);
    }
    return !reader->refusal.text[0];
}

static bool count_bytes(SvgReader *reader, size_t size) {
    reader->size += size;
    return is_within(reader, reader->size, SVG_BYTES_MAX, "bytes, with its entities expanded");
}

static SvgElement *add_element(SvgReader *reader, const char *tag) {
    SvgTree *tree = reader->tree;
    SvgElement *element = allocate(1, sizeof *element);
    *element = (SvgElement){
        .tag = copy_of(tag), .line = (int)XML_GetCurrentLineNumber(reader->parser), .parent = reader->open};
    if (reader->open) { *(reader->previous ? &reader->previous->next : &reader->open->child) = element; }
    reader->previous = element;
    if (tree->count % 1024 == 0) {
        tree->elements = (SvgElement **)reallocate((void *)tree->elements, (size_t)tree->count + 1024, sizeof(void *));
    }
    tree->elements[tree->count++] = element;
    is_within(reader, (size_t)tree->count, SVG_ELEMENTS_MAX, "elements");
    return element;
}

static const char *without_prefix(const char *name) { return strchr(name, ':') ? strchr(name, ':') + 1 : name; }

static void add_attribute(SvgElement *element, const char *name, const char *value) {
    if (!element->label && is_among(name, "inkscape:label data-name serif:id")) { element->label = copy_of(value); }
    if (strcmp(without_prefix(name), "href") == 0) { name = "href"; }
    bool is_foreign = strchr(name, ':') ? !is_among(name, "xml:space xml:lang") : strcmp(name, "xmlns") == 0;
    if (is_foreign || strncmp(name, "on", 2) == 0 || svg_attribute(element, name)) { return; }
    element->size += strcmp(name, "href") == 0 ? 0 : strlen(value);
    element->attributes[element->attribute_count++] = (SvgAttribute){copy_of(name), copy_of(value)};
}

static void on_start(void *context, const char *name, const char **attributes) {
    SvgReader *reader = context;
    const char *tag = without_prefix(name);
    if (!reader->open) { snprintf(reader->prefix, sizeof reader->prefix, "%.*s", (int)(tag - name), name); }
    size_t count = 0, size = strlen(name), prefix_size = (size_t)(tag - name);
    for (const char **pair = attributes; *pair; pair += 2, count++) {
        size += strlen(pair[0]) + strlen(pair[1]);
        reader->tree->editor_shows_pixels |=
            strcmp(pair[0], "inkscape:document-units") == 0 && strcmp(pair[1], "px") == 0;
    }
    if (!count_bytes(reader, size) || !is_within(reader, count, SVG_ATTRIBUTES_MAX, "attributes on an element") ||
        !is_within(reader, (size_t)++reader->depth, SVG_DEPTH_MAX, "levels of nesting")) {
        return;
    }
    bool is_foreign = strncmp(name, reader->prefix, prefix_size) != 0 && strncmp(name, "svg:", prefix_size) != 0;
    if (reader->skipped_depth > 0 || (reader->open && (is_foreign || is_among(tag, UNDRAWN)))) {
        reader->skipped_depth++;
        return;
    }
    SvgElement *element = add_element(reader, tag);
    element->attributes = allocate(count + 1, sizeof *element->attributes);
    for (size_t i = 0; i < count; i++) { add_attribute(element, attributes[2 * i], attributes[2 * i + 1]); }
    reader->open = element;
    reader->previous = NULL;
}

static void on_end(void *context, const char *name) {
    (void)name;
    SvgReader *reader = context;
    if (reader->refusal.text[0]) { return; }
    reader->depth--;
    if (reader->skipped_depth > 0) {
        reader->skipped_depth--;
        return;
    }
    reader->previous = reader->open;
    reader->open = reader->open->parent;
}

static void on_text(void *context, const char *text, int length) {
    SvgReader *reader = context;
    if (!count_bytes(reader, (size_t)length) || reader->skipped_depth > 0) { return; }
    bool is_linked_text = svg_is(reader->open, "a") && svg_is(reader->open->parent, "text tspan");
    if (!is_linked_text && !svg_is(reader->open, "style text tspan textPath")) { return; }
    if (!reader->previous || !reader->previous->text) {
        add_element(reader, "");
        reader->text_size = 0;
    }
    SvgElement *element = reader->previous;
    size_t size = reader->text_size + (size_t)length;
    if (!element->text || size / 1024 > reader->text_size / 1024) {
        element->text = reallocate(element->text, size / 1024 + 1, 1024);
    }
    memcpy(element->text + reader->text_size, text, (size_t)length);
    element->text[size] = '\0';
    reader->text_size = size;
}

static void on_entity(void *context, const char *name, int is_parameter, const char *value, int length,
                      const char *base, const char *system, const char *public, const char *notation) {
    (void)name, (void)is_parameter, (void)value, (void)length, (void)base, (void)system, (void)public, (void)notation;
    SvgReader *reader = context;
    is_within(reader, (size_t)++reader->entity_count, SVG_ENTITIES_MAX, "entities");
}

static int on_unknown_encoding(void *context, const char *name, XML_Encoding *encoding) {
    (void)encoding;
    SvgReader *reader = context;
    snprintf(reader->encoding, sizeof reader->encoding, "%s", name);
    return XML_STATUS_ERROR;
}

/* `encoding` overrules the one that the file declares, unless it is NULL. */
static bool parse_xml(SvgTree *tree, Bytes file, const char *encoding, Error *error) {
    SvgReader reader = {.parser = XML_ParserCreate(encoding), .tree = tree};
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetEntityDeclHandler(reader.parser, on_entity);
    XML_SetUnknownEncodingHandler(reader.parser, on_unknown_encoding, &reader);
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(reader.parser, 2);
    XML_Parse(reader.parser, (const char *)file.data, (int)file.size, XML_TRUE);
    enum XML_Error code = XML_GetErrorCode(reader.parser);
    if (code == XML_ERROR_AMPLIFICATION_LIMIT_BREACH) { count_bytes(&reader, SVG_BYTES_MAX + 1); }
    bool ok = code == XML_ERROR_NONE || error_set(error, "line %lu: %s%s", XML_GetCurrentLineNumber(reader.parser),
                                                  reader.refusal.text[0] ? reader.refusal.text : "is not sound XML: ",
                                                  reader.refusal.text[0] ? "" : XML_ErrorString(code));
    XML_ParserFree(reader.parser);

    /* A text editor changes the encoding and leaves the declaration. Expat still follows a byte order mark. */
    if (code == XML_ERROR_INCORRECT_ENCODING && !encoding) { return parse_xml(tree, file, "UTF-8", error); }
    Bytes text = reader.encoding[0] ? text_from_encoding(file, reader.encoding) : (Bytes){0};
    if (text.data) { ok = parse_xml(tree, text, "UTF-8", error); }
    free(text.data);
    return ok;
}

/* The "compressed SVG" of Inkscape and Illustrator. */
static bool parse_gzip(SvgTree *tree, Bytes file, Error *error) {
    enum { GZIP_HEADER = 16 };
    uint8_t *text = allocate(SVG_BYTES_MAX + 1, 1);
    z_stream stream = {.next_in = file.data, .avail_in = (uInt)file.size, .next_out = text, .avail_out = SVG_BYTES_MAX};
    bool is_whole =
        inflateInit2(&stream, GZIP_HEADER + MAX_WBITS) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    bool ok = is_whole ? parse_xml(tree, (Bytes){text, stream.total_out}, NULL, error)
                       : error_set(error, "is zipped, and damaged or over the limit of %d bytes", SVG_BYTES_MAX);
    free(text);
    return ok;
}

static int by_id(const void *a, const void *b) {
    const SvgId *one = a, *other = b;
    int order = strcmp(one->id, other->id);
    return order != 0 ? order : one->order - other->order;
}

bool svg_tree_parse(SvgTree *tree, Bytes file, Error *error) {
    *tree = (SvgTree){0};
    bool is_gzip = file.size > 2 && file.data[0] == 0x1F && file.data[1] == 0x8B;
    if (!(is_gzip ? parse_gzip(tree, file, error) : parse_xml(tree, file, NULL, error))) { return false; }
    if (!svg_is(tree->elements[0], "svg")) {
        return error_set(error, "must hold an <svg>, not a <%.32s>", tree->elements[0]->tag);
    }
    tree->ids = allocate((size_t)tree->count, sizeof *tree->ids);
    for (int i = 0; i < tree->count; i++) {
        const char *id = svg_attribute(tree->elements[i], "id");
        if (id) { tree->ids[tree->id_count++] = (SvgId){id, i, tree->elements[i]}; }
    }
    qsort(tree->ids, (size_t)tree->id_count, sizeof *tree->ids, by_id);
    return true;
}

void svg_tree_release(SvgTree *tree) {
    for (int i = 0; i < tree->count; i++) {
        SvgElement *element = tree->elements[i];
        for (int at = 0; at < element->attribute_count; at++) {
            free(element->attributes[at].name);
            free(element->attributes[at].value);
        }
        free(element->attributes);
        free(element->tag);
        free(element->text);
        free(element->label);
        free(element);
    }
    free((void *)tree->elements);
    free(tree->ids);
    *tree = (SvgTree){0};
}

SvgElement *svg_tree_find(const SvgTree *tree, const char *reference) {
    if (!reference) { return NULL; }
    reference += strspn(reference, " \t\r\n");
    bool is_url = svg_begins_with(reference, "url(");
    if (is_url) { reference += 4 + strspn(reference + 4, " '\""); }
    if (*reference++ != '#') { return NULL; }
    size_t length = strcspn(reference, is_url ? " '\")" : "");
    int low = 0;
    for (int high = tree->id_count; low < high;) {
        int middle = (low + high) / 2;
        if (strncmp(tree->ids[middle].id, reference, length) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    bool is_found =
        low < tree->id_count && strncmp(tree->ids[low].id, reference, length) == 0 && !tree->ids[low].id[length];
    return is_found ? tree->ids[low].element : NULL;
}

bool svg_begins_with(const char *text, const char *word) {
    while (*word && tolower((unsigned char)*text) == tolower((unsigned char)*word)) { text++, word++; }
    return !*word;
}
