#include "content/spelling.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LETTERS_MAX = 48, TOO_FAR = 99 };

static bool same_letter(char a, char b) { return tolower((unsigned char)a) == tolower((unsigned char)b); }

/* How many letters must be added, dropped, changed or swapped; TOO_FAR when that is no mere slip. */
static int slips_between(const char *typed, const char *name) {
    size_t rows = strlen(typed);
    size_t columns = strlen(name);
    int most = 1 + (int)columns / 5;
    if (rows > LETTERS_MAX || columns > LETTERS_MAX || abs((int)rows - (int)columns) > most) { return TOO_FAR; }
    int slips[LETTERS_MAX + 1][LETTERS_MAX + 1];
    for (size_t row = 0; row <= rows; row++) {
        for (size_t column = 0; column <= columns; column++) {
            int least = (int)(row + column);
            if (row > 0 && column > 0) {
                least = MIN(slips[row - 1][column], slips[row][column - 1]) + 1;
                least = MIN(least, slips[row - 1][column - 1] + !same_letter(typed[row - 1], name[column - 1]));
            }
            if (row > 1 && column > 1 && same_letter(typed[row - 1], name[column - 2]) &&
                same_letter(typed[row - 2], name[column - 1])) {
                least = MIN(least, slips[row - 2][column - 2] + 1);
            }
            slips[row][column] = least;
        }
    }
    return slips[rows][columns] <= most ? slips[rows][columns] : TOO_FAR;
}

bool spelling_is_near(const char *typed, const char *name) { return slips_between(typed, name) < TOO_FAR; }

bool spelling_is_near_one(const char *typed, const char *const *names, size_t count) {
    bool is_near = false;
    for (size_t at = 0; typed[0] && at < count; at++) { is_near |= spelling_is_near(typed, names[at]); }
    return is_near;
}

Hint spelling_hint(const char *typed, const char *const *names, size_t count) {
    Hint hint = {0};
    int fewest = TOO_FAR;
    for (size_t index = 0; index < count; index++) {
        int slips = slips_between(typed, names[index]);
        if (slips >= fewest) { continue; }
        fewest = slips;
        snprintf(hint.text, sizeof hint.text, "; did you mean \"%s\"?", names[index]);
    }
    for (size_t index = 0; fewest == TOO_FAR && index < count; index++) {
        size_t used = strlen(hint.text);
        bool fits = used + strlen(names[index]) + sizeof "; known: , ..." < sizeof hint.text;
        snprintf(hint.text + used, sizeof hint.text - used, "%s%s",
                 index ? ", " : "; known: ", fits ? names[index] : "...");
        if (!fits) { break; }
    }
    return hint;
}
