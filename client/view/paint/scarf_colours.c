#include "view/paint/scarf_colours.h"

const char *const SCARF_COLOUR_NAMES[SCARF_COLOUR_COUNT] = {"plain",  "violet", "jade",  "azure",    "rose",
                                                            "citron", "orchid", "frost", "starlight"};

Color scarf_colour(int colour, int seat) {
    static const uint32_t COLOURS[SCARF_COLOUR_COUNT] = {0,        0x9A66FF, 0x10D898, 0x3D7BFF, 0xFF9EC0,
                                                         0xD4FF3F, 0xD83DFF, 0xB8E4FF, 0xFFF8DC};
    return colour > 0 && colour < SCARF_COLOUR_COUNT ? color_hex(COLOURS[colour]) : color_of_player(seat);
}
