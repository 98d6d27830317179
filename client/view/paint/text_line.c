#include "view/paint/text_line.h"

#include <fribidi.h>
#include <string.h>
#include <utf8proc.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD, ELLIPSIS = 0x2026 };

/* These can be spaced out, and share the atlas's letters between words. */
static bool has_separate_letters(uint32_t script) {
    static const char SCRIPTS[][5] = {"Latn", "Zyyy", "Cyrl", "Grek", "Hani", "Hira", "Kana", "Hang", "Zzzz"};
    for (size_t i = 0; i < COUNT_OF(SCRIPTS); i++) {
        if (script == FONT_SCRIPT(SCRIPTS[i][0], SCRIPTS[i][1], SCRIPTS[i][2], SCRIPTS[i][3])) { return true; }
    }
    return false;
}

/* Of the first letter and its marks, out of `count` characters. */
static int letter_length(const uint32_t *characters, int count) {
    int32_t state = 0;
    int length = 1;
    while (length < MIN(count, PIECE_CHARACTERS_MAX) &&
           !utf8proc_grapheme_break_stateful((int32_t)characters[length - 1], (int32_t)characters[length], &state)) {
        length++;
    }
    return length;
}

static TextPiece first_piece(const uint32_t *characters, const FriBidiLevel *levels, int count) {
    enum { TATWEEL = 0x640 }; /* Stretches an Arabic word, yet belongs to no script. */
    uint32_t script = font_script_of(characters[0]);
    int length = letter_length(characters, count);
    while (!has_separate_letters(script) && length < count && levels[length] == levels[0] &&
           (font_script_of(characters[length]) == script || characters[length] == TATWEEL)) {
        int longer = length + letter_length(characters + length, count - length);
        if (longer > PIECE_CHARACTERS_MAX) { break; }
        length = longer;
    }
    return (TextPiece){characters, length, script, !has_separate_letters(script) && FRIBIDI_LEVEL_IS_RTL(levels[0])};
}

static void arrange(TextLine *line) {
    FriBidiCharType types[LINE_CHARACTERS_MAX];
    FriBidiBracketType brackets[LINE_CHARACTERS_MAX];
    FriBidiLevel levels[LINE_CHARACTERS_MAX];
    FriBidiParType direction = FRIBIDI_PAR_ON;
    line->piece_count = 0;
    fribidi_get_bidi_types(line->characters, line->count, types);
    fribidi_get_bracket_types(line->characters, line->count, types, brackets);
    if (!fribidi_get_par_embedding_levels_ex(types, brackets, line->count, &direction, levels)) { return; }
    memcpy(line->shown, line->characters, (size_t)line->count * sizeof *line->shown);
    fribidi_shape_mirroring(levels, line->count, line->shown);

    /* Each piece is reordered as if it were its first character. */
    for (int at = 0; at < line->count; line->piece_count++) {
        int piece = line->piece_count;
        line->pieces[piece] = first_piece(line->shown + at, levels + at, line->count - at);
        line->order[piece] = piece;
        types[piece] = types[at];
        levels[piece] = levels[at];
        at += line->pieces[piece].count;
    }
    if (!fribidi_reorder_line(0, types, line->piece_count, 0, direction, levels, NULL, line->order)) {
        line->piece_count = 0;
    }
}

void text_line_read(TextLine *line, const char *text) {
    const char *end = text + strlen(text);
    for (line->count = 0; *text != '\0' && line->count < LINE_CHARACTERS_MAX; line->count++) {
        int32_t character = 0;
        utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)text, end - text, &character);
        line->characters[line->count] = length > 0 ? (uint32_t)character : REPLACEMENT_CHARACTER;
        text += MAX(length, 1);
    }
    arrange(line);
}

void text_line_cut(TextLine *line, int count) {
    line->count = MIN(count + 1, LINE_CHARACTERS_MAX);
    line->characters[line->count - 1] = ELLIPSIS;
    arrange(line);
}

TextPiece text_piece_shortened(TextPiece piece) {
    int kept = 0;
    for (int end = 0; end < piece.count; end += letter_length(piece.characters + end, piece.count - end)) {
        kept = end;
    }
    piece.count = kept;
    return piece;
}
