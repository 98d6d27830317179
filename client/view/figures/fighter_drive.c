#include "view/figures/fighter_drive.h"

static Parameters parameters_of_move(const PlayerRules *rules, Move move) {
    static const Parameters BY_MOVE[MOVE_COUNT] = {
        [MOVE_TELEPORT] = 1U << PARAMETER_TELEPORT,
        [MOVE_DASH] = 1U << PARAMETER_DASH,
        [MOVE_GUARD] = 1U << PARAMETER_GUARD,
        [MOVE_PARRY] = 1U << PARAMETER_PARRY,
        [MOVE_SLASH_1] = 1U << PARAMETER_SLASH_1,
        [MOVE_SLASH_2] = 1U << PARAMETER_SLASH_2,
        [MOVE_SLASH_3] = 1U << PARAMETER_SLASH_3,
        [MOVE_AIR_SLASH] = 1U << PARAMETER_AIR_SLASH,
        [MOVE_DIVE] = 1U << PARAMETER_DIVE,
        [MOVE_FINISHER] = 1U << PARAMETER_FINISHER,
        [MOVE_HURT] = 1U << PARAMETER_HURT,
        [MOVE_DOWNED] = 1U << PARAMETER_DOWNED,
        [MOVE_HELD] = 1U << PARAMETER_HELD,
        [MOVE_SKILL] = 1U << PARAMETER_SHOOT,
        [MOVE_SLASH_4] = 1U << PARAMETER_SLASH_2,
        [MOVE_SLASH_5] = 1U << PARAMETER_SLASH_3,
        [MOVE_COUNTER] = 1U << PARAMETER_SLASH_2,
        [MOVE_CHARGED] = 1U << PARAMETER_SLASH_3,
        [MOVE_AIR_SLASH_2] = 1U << PARAMETER_AIR_SLASH,
        [MOVE_AIR_SLASH_3] = 1U << PARAMETER_AIR_SLASH,
    };
    return move == MOVE_SKILL && rules->skill.counter.ticks > 0 ? 1U << PARAMETER_GUARD : BY_MOVE[move];
}

AnimatorInput fighter_drive(const Avatar *avatar, const PlayerRules *rules) {
    const Swing *swing = swing_of(rules, avatar->move);
    float rise = avatar->inverted ? -avatar->velocity.y : avatar->velocity.y;
    AnimatorInput drive = {.age = MAX(avatar->move_age, 0)};
    drive.parameters = parameters_of_move(rules, avatar->move) | parameter_if(PARAMETER_ACTING, swing != NULL) |
                       parameter_if(PARAMETER_WALK, fabsf(avatar->velocity.x) > WALKING_SPEED) |
                       parameter_if(PARAMETER_SHOOT, avatar->shooting && rules->skill.shoots) |
                       parameter_if(PARAMETER_JUMP, !avatar->grounded) | parameter_if(PARAMETER_RISING, rise > 0);
    if (swing) {
        drive.stage = swing->clip.text;
        drive.length = (float)swing->ticks;
        drive.strike = (float)swing->first;
    } else if (avatar->move == MOVE_DASH || avatar->move == MOVE_HURT) {
        drive.length = (float)(avatar->move == MOVE_DASH ? rules->dash.ticks : rules->hurt.ticks);
    }
    return drive;
}
