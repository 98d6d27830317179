/* An SVG file, checked against the limits and split into the documents that a renderer is given. It needs no window. */
#pragma once

#include "platform/files.h"
#include "view/paint/transform.h"
#include "view/svg/limits.h"

typedef struct {
    Rect bounds;              /* The page in art pixels, from the pivot. */
    char *base, *lit;         /* `lit` is NULL when the file has no such part. */
    Vec drawn_size, lit_size; /* Of what is on the page, and of its lit part, without their strokes. */
    double work;
    int linking_line; /* Of the first image that is another file, and so is not drawn; or 0. */
} SvgDocuments;

#define SVG_LINK_RULE "a linked image is not drawn; embed it"

/* Adds the file's cost to `spent`. Call svg_documents_release even when it fails. */
bool svg_documents_read(const char *path, SvgCost *spent, SvgDocuments *out, Error *error);
void svg_documents_release(SvgDocuments *documents);

/* Adds to `spent`, unless that would pass a level's limits. The error gives only the cause. */
bool svg_spend(SvgCost *spent, SvgCost cost, Error *error);
