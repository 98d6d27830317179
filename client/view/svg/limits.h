/* What a picture may ask of the machine. docs/art.md states these; they are the same on every system and window. */
#pragma once

enum {
    SVG_BYTES_MAX = 4 << 20, /* Also once it is unzipped, and once its entities are expanded. */
    SVG_ENTITIES_MAX = 4096,
    SVG_ATTRIBUTES_MAX = 128,
    SVG_DEPTH_MAX = 128, /* Counted through references, like the next two. */
    SVG_ELEMENTS_MAX = 50000,
    SVG_SEGMENTS_MAX = 500000, /* Of outlines, with each dash and letter. */
    SVG_SIDE_MAX = 2048,
    SVG_STYLE_MATCHES_MAX = 20000000,      /* Selectors times elements. */
    SVG_EMBEDDED_PIXELS_MAX = 4096 * 4096, /* Of one file's images together. */
    SVG_BUFFER_PIXELS_MAX = 32000000,      /* Held at one time for filters, masks, patterns and translucent groups. */
    SVG_WORK_MAX = 1000000000,             /* See SvgCost. */
    SVG_LEVEL_PIXELS_MAX = 32000000,
    SVG_LEVEL_WORK_MAX = 2000000000,
};

typedef struct {
    double pixels; /* Art pixels of the page. */
    double work;   /* An estimate of the time to draw it: a step is up to 5 ns in the largest window. */
} SvgCost;
