#include "server/sanctions.h"

#include "server/names.h"

#include <stdlib.h>

static bool doubts(const Sanction *sanction, Identity identity, Origin origin, Micros now) {
    if (now >= sanction->doubt_ends_at || !address_range_includes(sanction->range, origin.network)) { return false; }
    for (size_t index = 0; index < sanction->housemate_count; index++) {
        if (identity_equal(sanction->housemates[index], identity)) { return false; }
    }
    return true;
}

static bool is_aimed_at(const Sanction *sanction, Identity identity, Origin origin) {
    return sanction->identity.text[0] ? identity_equal(sanction->identity, identity)
                                      : address_range_includes(sanction->range, origin.network);
}

Standing sanctions_judge(const Sanctions *sanctions, Identity identity, Origin origin, const char *name, Micros now) {
    /* Behind a container's gateway, everybody has one private address. */
    bool may_be_everybody = origin_of(origin.network).trusted;
    Standing standing = {0};
    for (size_t index = 0; index < sanctions->count; index++) {
        const Sanction *sanction = &sanctions->items[index];
        if (now >= sanction->ends_at) { continue; }
        bool is_doubted = doubts(sanction, identity, origin, now);
        if (is_aimed_at(sanction, identity, origin) ||
            (is_doubted && !name_is_default(name) && names_look_alike(name, sanction->name))) {
            const Sanction **longest = sanction->kind == SANCTION_BAN ? &standing.ban : &standing.mute;
            if (!*longest || (*longest)->ends_at < sanction->ends_at) { *longest = sanction; }
        } else if (is_doubted && !may_be_everybody && !standing_bars_open_rooms(standing)) {
            standing.doubt = sanction;
        }
    }
    return standing;
}

static Line describe_span(Micros span) {
    int minutes = (int)((span + 60 * MICROS_PER_SECOND - 1) / (60 * MICROS_PER_SECOND));
    int hours = (minutes + 59) / 60;
    if (minutes < 120) { return line_of("%d more minute%s", minutes, minutes == 1 ? "" : "s"); }
    return hours < 48 ? line_of("%d more hours", hours) : line_of("%d more days", (hours + 23) / 24);
}

Line sanction_explain(const Sanction *sanction, Micros now) {
    Line span =
        sanction->ends_at != FOR_EVER ? line_of(" for %s", describe_span(sanction->ends_at - now).text) : (Line){0};
    return line_of("You are %s this server%s%s%s", sanction->kind == SANCTION_BAN ? "banned from" : "muted on",
                   span.text, sanction->reason[0] ? ": " : ".", sanction->reason);
}

Line sanction_explain_doubt(const Sanction *sanction, Micros now) {
    bool bans = sanction->kind == SANCTION_BAN;
    return line_of("Someone at your address was %s. For %s, new players there cannot chat%s.",
                   bans ? "banned" : "muted", describe_span(MIN(sanction->doubt_ends_at, sanction->ends_at) - now).text,
                   bans ? ", and play only in private rooms" : "");
}

static bool have_same_target(const Sanction *a, const Sanction *b) {
    return a->kind == b->kind && strcmp(a->identity.text, b->identity.text) == 0 && a->range.bits == b->range.bits &&
           ip_equal(a->range.address, b->range.address);
}

Sanctions sanctions_not_among(const Sanctions *sanctions, const Sanctions *known, Micros now) {
    Sanctions added = {.items = allocate(sanctions->count + 1, sizeof(Sanction))};
    size_t next = 0;
    for (size_t index = 0; index < sanctions->count; index++) {
        const Sanction *sanction = &sanctions->items[index];
        while (next < known->count && !have_same_target(&known->items[next], sanction)) { next++; }
        if (next == known->count || now >= known->items[next].ends_at) { added.items[added.count++] = *sanction; }
    }
    return added;
}

void sanctions_free(Sanctions *sanctions) {
    for (size_t index = 0; index < sanctions->count; index++) { free(sanctions->items[index].housemates); }
    free(sanctions->items);
    *sanctions = (Sanctions){0};
}
