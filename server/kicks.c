#include "server/kicks.h"

#include "core/text.h"
#include "server/names.h"

#include <string.h>

PlayerMarks player_marks(const RoomCodes *codes, RoomCode room, Origin origin, const JoinRequest *join) {
    PlayerMarks marks = {.id = room_codes_hash(codes, room, join->identity.text, strlen(join->identity.text))};
    if (!name_is_default(join->name)) {
        Line name = line_of("%s %s", origin_format(origin).text, join->name);
        marks.name = room_codes_hash(codes, room, name.text, strlen(name.text));
    }
    return marks;
}

static bool holds(const KickList *kicks, int64_t mark) {
    for (int index = 0; index < kicks->count; index++) {
        if (kicks->marks[index] == mark) { return true; }
    }
    return false;
}

void kicks_add(KickList *kicks, int64_t mark) {
    if (!mark || holds(kicks, mark)) { return; }
    if (kicks->count == KICK_MARKS_MAX) {
        memmove(kicks->marks, kicks->marks + 1, (size_t)--kicks->count * sizeof mark);
    }
    kicks->marks[kicks->count++] = mark;
}

bool kicks_bar(const KickList *kicks, PlayerMarks marks) { return holds(kicks, marks.id) || holds(kicks, marks.name); }
