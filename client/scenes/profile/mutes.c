#include "scenes/profile/mutes.h"

/* The count when there is none. */
static int index_of(const Mutes *mutes, Identity identity) {
    int index = 0;
    while (index < mutes->count && !identity_equal(mutes->players[index].identity, identity)) { index++; }
    return index;
}

bool mutes_include(const Mutes *mutes, Identity identity) { return index_of(mutes, identity) < mutes->count; }

void mutes_set(Mutes *mutes, const MutedPlayer *player, bool muted) {
    int at = index_of(mutes, player->identity);
    if (muted && at == mutes->count) {
        mutes->count = MIN(mutes->count + 1, MUTES_MAX);
        memmove(mutes->players + 1, mutes->players, (size_t)(mutes->count - 1) * sizeof *player);
        mutes->players[0] = *player;
    } else if (!muted && at < mutes->count) {
        memmove(mutes->players + at, mutes->players + at + 1, (size_t)(--mutes->count - at) * sizeof *player);
    }
}

void mutes_read(Json root, Mutes *mutes) {
    if (!json_has(root, "muted")) { return; }
    Json list = json_list(root, "muted", 0, MUTES_MAX);
    mutes->count = list.count;
    for (int index = 0; index < list.count; index++) {
        MutedPlayer *player = &mutes->players[index];
        json_copy_text(json_item(list, index), "identity", player->identity.text, sizeof(Identity), NULL);
        json_copy_text(json_item(list, index), "name", player->name, sizeof player->name, "");
    }
}

void mutes_write(json_t *root, const Mutes *mutes) {
    if (mutes->count == 0) { return; }
    json_t *list = json_array();
    for (const MutedPlayer *player = mutes->players; player < mutes->players + mutes->count; player++) {
        json_array_append_new(list, json_pack("{s:s, s:s}", "identity", player->identity.text, "name", player->name));
    }
    json_object_set_new(root, "muted", list);
}

void mutes_merge(Mutes *onto, const Mutes *before, const Mutes *after) {
    for (const MutedPlayer *player = before->players; player < before->players + before->count; player++) {
        if (!mutes_include(after, player->identity)) { mutes_set(onto, player, false); }
    }
    for (int index = after->count - 1; index >= 0; index--) {
        if (!mutes_include(before, after->players[index].identity)) { mutes_set(onto, &after->players[index], true); }
    }
}
