/* What a player's fighter and boons add to the rules: formulas for step_player, views and bots. */
#pragma once

#include "sim/player.h"

/* Goes through the perks of a loadout: the fighter's, then each boon's. */
typedef struct {
    const Kits *kits;
    const BoonSet *boons;
    int next_boon;
    PerkRange left;
} PerkWalk;

static inline PerkWalk perks_of(const Kits *kits, const Loadout *loadout) {
    return (PerkWalk){kits, &loadout->boons, 0, kits_fighter(kits, loadout->fighter)->rules.perks};
}

/* NULL after the last. */
static inline const Perk *perk_next(PerkWalk *walk) {
    while (walk->left.count == 0) {
        int boon = boon_set_next(walk->boons, walk->next_boon);
        if (boon >= walk->kits->boon_count) { return NULL; }
        walk->left = walk->kits->boons[boon].perks;
        walk->next_boon = boon + 1;
    }
    walk->left.count--;
    return &walk->kits->perks[walk->left.first++];
}

/* The newest that the seat has been ordered to take. It holds for the player from ANNOUNCE_TICKS after the order. */
const Record *loadout_order_of(const Timeline *timeline, int seat);
Loadout loadout_of_seat(const Timeline *timeline, int seat);

/* `is_behind` is whether they are cutting an enemy that faces away. */
bool perk_applies(const Perk *perk, const Content *content, const PlayerState *player, bool is_behind);

/* The sum over the player's perks of that stat whose conditions hold. */
int player_stat(const Content *content, const PlayerState *player, PerkKind stat);

/* `value`, raised or lowered by `percent`. It is rounded, and never below 0. */
int add_percent(int value, int percent);

int player_skill_cost(const Content *content, const PlayerState *player);

/* The swing's shape with the player's reach, which a dive ignores, for one who stands upright at the origin and faces
 * right. */
Shape player_blade(const Content *content, const PlayerState *player, const Swing *swing);

static inline const Perk *aid_perk(const Content *content, const Record *aid) {
    return &content->kits->perks[aid->aid.perk];
}

/* Whether the record is a ward or a mark, by `kind`, that holds at `tick`. A ward's ring has its centre at `aid.at`
 * and its perk's radius. A mark is on the enemy that is its subject. */
static inline bool aid_holds(const Content *content, const Record *record, PerkKind kind, Tick tick) {
    return record->kind == RECORD_AID && record_holds(record, tick) && aid_perk(content, record)->kind == kind;
}

/* Whether a player whose position that is stands in the ward. */
bool ward_covers(const Content *content, const Record *ward, Vec position);

/* The `number`th of the shots that a perk fans out about `way`. */
OwnShot perk_shot(const Content *content, int perk, int number, Vec from, Vec way);
