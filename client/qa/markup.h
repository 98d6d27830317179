/* Reports as files: JUnit for CI, and a page for people. */
#pragma once

#include "content/catalog.h"
#include "qa/report.h"

/* Prints any text so that it stays text in XML and HTML, attributes included. */
void markup_text(OutputBuffer *out, const char *text);

/* One of a Report's failures, as lines of text. */
void markup_failure(OutputBuffer *out, const json_t *failure);

/* One test case for each of the report's cases. */
void junit_print(OutputBuffer *out, const Report *report, const char *suite);

/* One page that needs no other file. The catalog gives the maps. */
void page_print(OutputBuffer *out, const Report *report, const Catalog *catalog, const char *command);
