#include "server/names.h"

#include "core/text.h"
#include "server/room.h"

#include <stdio.h>
#include <utf8proc.h>

/* One character can stand for as many as 18. */
enum { OUTLINE_SIZE = 6 * PLAYER_NAME_SIZE, BRAILLE_BLANK = 0x2800, NUMBER_SIZE = sizeof " 12" - 1 };

typedef struct {
    utf8proc_int32_t characters[OUTLINE_SIZE];
} Outline;

/* Each letter is small, and stands for its capital too. */
static utf8proc_int32_t latin_twin(utf8proc_int32_t character) {
    static const uint32_t OTHERS[] = U"авекмнорстухіјѕԁԛԝαβεζηικμνορτυχi|ı";
    static const char LATIN[] = "abekmhopctyxljsdqwabezhlkmnoptyxlll";
    _Static_assert(COUNT_OF(OTHERS) == COUNT_OF(LATIN), "each needs its twin");
    for (size_t at = 0; LATIN[at]; at++) {
        if (OTHERS[at] == (uint32_t)character) { return LATIN[at]; }
    }
    return character;
}

static Outline outline_of(const char *name) {
    Outline whole, outline = {0};
    utf8proc_ssize_t count = utf8proc_decompose((const uint8_t *)name, 0, whole.characters, OUTLINE_SIZE,
                                                UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT |
                                                    UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
    for (utf8proc_ssize_t at = 0, kept = 0; at < count && count <= OUTLINE_SIZE; at++) {
        utf8proc_int32_t character = whole.characters[at];
        if (utf8proc_category(character) != UTF8PROC_CATEGORY_ZS && character != BRAILLE_BLANK) {
            outline.characters[kept++] = latin_twin(character);
        }
    }
    return outline;
}

bool names_look_alike(const char *a, const char *b) {
    Outline first = outline_of(a), second = outline_of(b);
    return memcmp(&first, &second, sizeof first) == 0;
}

static size_t length_without_number(const char *name) {
    const char *space = strrchr(name, ' ');
    bool has_number = space && strlen(space) <= NUMBER_SIZE && !space[1 + strspn(space + 1, "0123456789")];
    return has_number ? (size_t)(space - name) : strlen(name);
}

bool name_is_default(const char *name) {
    return strcmp(line_of("%.*s", (int)length_without_number(name), name).text, DEFAULT_PLAYER_NAME) == 0;
}

static bool is_taken(const Room *room, int seat, const char *name) {
    for (int other = 0; other < MEMBERS_MAX; other++) {
        const Member *member = &room->members[other];
        if (other != seat && member->taken && names_look_alike(member->name, name)) { return true; }
    }
    return false;
}

void names_give(Room *room, int seat, const char *asked) {
    Member *member = &room->members[seat];
    text_copy(member->asked_name, sizeof member->asked_name, asked);
    text_copy(member->name, sizeof member->name, asked);
    char stem[PLAYER_NAME_SIZE - NUMBER_SIZE];
    text_copy_bytes(stem, sizeof stem, asked, length_without_number(asked));
    for (int number = 2; number <= MEMBERS_MAX + 1 && is_taken(room, seat, member->name); number++) {
        text_copy(member->name, sizeof member->name, line_of("%s %d", stem, number).text);
    }
    room->roster_changed = true;
}
