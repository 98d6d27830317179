/* How large a picture is, from the many ways in which editors say so. */
#pragma once

#include "view/svg/measure.h"

/* The size of one that `is_embedded` in another sets only its sharpness, and so follows its width and height. */
bool svg_page_read(const SvgTree *tree, bool is_embedded, SvgPage *out, Error *error);
