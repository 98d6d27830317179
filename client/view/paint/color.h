/* Colours with straight alpha, and the game's palette: the world is cold, and warm colour means an attack. */
#pragma once

#include "core/basics.h"
#include "core/vec.h"

typedef struct {
    float r, g, b, a; /* 0 to 1. */
    bool is_light;    /* Added to the picture instead of painted over it. */
} Color;

static inline Color color_hex(uint32_t rgb) {
    return (Color){(float)(rgb >> 16 & 255) / 255, (float)(rgb >> 8 & 255) / 255, (float)(rgb & 255) / 255, 1, false};
}

/* `color` with its alpha multiplied by `share`. */
static inline Color color_fade(Color color, float share) {
    color.a *= share;
    return color;
}

static inline Color color_light(Color color, float strength) {
    color.is_light = true;
    return color_fade(color, strength);
}

static inline Color color_shade(Color color, float brightness) {
    return (Color){color.r * brightness, color.g * brightness, color.b * brightness, color.a, color.is_light};
}

static inline Color color_mix(Color from, Color to, float share) {
    return (Color){lerp(from.r, to.r, share), lerp(from.g, to.g, share), lerp(from.b, to.b, share),
                   lerp(from.a, to.a, share), from.is_light};
}

#define COLOR_WHITE color_hex(0xFFFFFF)
#define COLOR_INK color_hex(0x07060F)
#define COLOR_PANEL color_hex(0x0A0818)
#define COLOR_PANEL_EDGE color_hex(0x3B3668)
#define COLOR_TEXT color_hex(0xEEF0FF)
#define COLOR_TEXT_DIM color_hex(0x9AA0CF)
#define COLOR_ACCENT color_hex(0xC9B4FF)
#define COLOR_PARRY color_hex(0xFFC53D)
#define COLOR_PARRY_TRAIL color_hex(0xFF7A18)
#define COLOR_DODGE color_hex(0xFF2444)
#define COLOR_DODGE_EDGE color_hex(0xFFD0D0)

static inline Color color_of_player(int slot) {
    static const uint32_t COLORS[] = {0x35E6FF, 0x7DFF6A, 0xFF7AE0, 0xF0F0FF};
    return color_hex(COLORS[(size_t)slot % COUNT_OF(COLORS)]);
}
