#include "server/kicks.h"

#include "core/text.h"

#include <sodium.h>
#include <string.h>

PlayerMarks player_marks(const RoomCodes *codes, RoomCode room, Origin origin, const JoinRequest *join) {
    bool has_id = !sodium_is_zero(join->player.bytes, sizeof join->player.bytes);
    PlayerMarks marks = {0};
    if (has_id) { marks.id = room_codes_hash(codes, room, join->player.bytes, sizeof join->player.bytes); }
    if (!has_id || strcmp(join->name, DEFAULT_PLAYER_NAME) != 0) {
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
