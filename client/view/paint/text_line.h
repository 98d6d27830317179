/* One line of text as pieces that can be drawn one by one, and their order on screen by Unicode's bidirectional rules.
 * A piece is one letter with its marks, one emoji, or a word of a script whose letters join or reorder. */
#pragma once

#include "platform/font.h"

enum { LINE_CHARACTERS_MAX = 1024, PIECE_CHARACTERS_MAX = 32 };

/* Holds pointers into itself. */
typedef struct {
    uint32_t characters[LINE_CHARACTERS_MAX];
    uint32_t shown[LINE_CHARACTERS_MAX]; /* The same, with brackets mirrored where the text runs leftward. */
    int count;
    TextPiece pieces[LINE_CHARACTERS_MAX]; /* In the order of reading. */
    int order[LINE_CHARACTERS_MAX];        /* The pieces' indices, from left to right. */
    int piece_count;
} TextLine;

/* Bytes that are not UTF-8 become U+FFFD, and what is past the limit is dropped. Its first letter sets its direction.
 */
void text_line_read(TextLine *line, const char *text);

/* Keeps `count` characters, and puts an ellipsis after them. */
void text_line_cut(TextLine *line, int count);

/* The same piece without its last letter and that letter's marks; perhaps empty. */
TextPiece text_piece_shortened(TextPiece piece);
