/* A band across the top of any screen, for trouble that does not stop the game. */
#pragma once

#include "core/error.h"
#include "core/text.h"
#include "core/tick.h"
#include "view/paint/canvas.h"

/* Starts zeroed. */
typedef struct {
    Micros now; /* Its owner keeps this up to date. */
    Line text;
    int left_out; /* Problems that there was no room for. */
    bool is_problem;
    Micros since, until;
} Notice;

/* An error's text with a capital and a full stop. */
Error as_sentence(const char *text);

/* Also logs it. Problems of one moment show together, as many as fit whole. */
void notice_problem(Notice *notice, const Error *problem);

/* The same, alone, and it stays until the next notice or notice_end_standing. */
void notice_standing_problem(Notice *notice, const Error *problem);
void notice_end_standing(Notice *notice);

/* Good news, which is brief and replaces any problem. */
void notice_news(Notice *notice, const char *text);

/* The same, and it stays long enough to read a path. */
void notice_news_to_note(Notice *notice, const char *text);

void notice_draw(const Notice *notice, Canvas *canvas);

/* The band alone, as high as its text needs. The text must have been through text_copy. */
void draw_notice_band(Canvas *canvas, const char *text, Color edge, float alpha);
