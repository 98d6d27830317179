#include "sync/couch_frame.h"

#include "sync/cues.h"

#include <string.h>

/* Returns whether it is another stretch of play, whose cues are numbered anew. */
static bool source_follow(CueSource *source, const Frame *frame) {
    if (source->frame == frame) { return false; }
    *source = (CueSource){frame, 0};
    return true;
}

static bool shows_same_room(const Frame *first, const Client *companion) {
    const Frame *frame = client_frame(companion);
    return client_status(companion)->state == CLIENT_PLAYING && first->avatars[frame->seat].seated &&
           content_hash_equal(frame->content->hash, first->content->hash);
}

static void take_player(Frame *whole, const Frame *own) {
    float revived_share = whole->avatars[own->seat].revived_share;
    whole->couch[own->seat] = own->own;
    whole->avatars[own->seat] = own->avatars[own->seat];
    whole->avatars[own->seat].revived_share = revived_share;
    /* Whoever is reviving knows first how far it has come. */
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        whole->avatars[seat].revived_share = MAX(whole->avatars[seat].revived_share, own->avatars[seat].revived_share);
    }
}

void couch_frame_compose(CouchFrame *couch, const Client *first, const Client *const companions[COMPANIONS_MAX]) {
    _Static_assert(offsetof(Frame, cues) + sizeof couch->frame.cues == sizeof(Frame), "the cues come last");
    Frame *whole = &couch->frame;
    const Frame *base = first ? client_frame(first) : NULL;
    if (source_follow(&couch->first, base)) { whole->cue_count = 0; }
    if (!base) { return; }
    memcpy(whole, base, offsetof(Frame, cue_count));
    for (int index = 0; index < COMPANIONS_MAX; index++) {
        const Frame *own = companions[index] ? client_frame(companions[index]) : NULL;
        CueSource *source = &couch->companions[index];
        source_follow(source, own);
        if (!own) { continue; }
        bool is_shown = shows_same_room(base, companions[index]);
        if (is_shown) { take_player(whole, own); }
        for (const Cue *cue; (cue = frame_next_cue(own, &source->cursor));) {
            if (is_shown && cue->kind == CUE_DEED && cue->seat == own->seat) { cue_add(whole, *cue); }
        }
    }
    for (const Cue *cue; (cue = frame_next_cue(base, &couch->first.cursor));) {
        if (cue->kind != CUE_DEED || !whole->couch[cue->seat]) { cue_add(whole, *cue); }
    }
}
