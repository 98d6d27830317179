/* Finds each element's own value of the properties in SvgProperty. The renderer applies the styles; this reading only
 * serves estimates, so of a selector it heeds just the last class, id or tag, and later rules win. */
#pragma once

#include "view/svg/tree.h"

bool svg_style_resolve(SvgTree *tree, Error *error);

/* Whether a property's value, which may be NULL, starts with `word`. */
bool svg_value_is(const char *value, const char *word);
