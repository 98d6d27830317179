#include "support/fight.h"

#include <stdlib.h>

enum { PARRY_LEAD = 3 };

Fight *fight_create(Drill drill) {
    Fight *fight = allocate(1, sizeof *fight);
    fight->catalog = test_catalog(&drill);
    fight->local = local_create(&(LocalConfig){&fight->catalog, {"drill"}, DIFFICULTY_NORMAL, .seed = 1});
    return fight;
}

void fight_destroy(Fight *fight) {
    local_destroy(fight->local);
    catalog_free(&fight->catalog);
    free(fight);
}

static bool is_threatened(const Frame *frame) {
    Threats threats;
    threats_at(frame->content, frame->timeline, frame->tick + PARRY_LEAD,
               body_box(frame->own->position, frame->content->player.size), &threats);
    for (int index = 0; index < threats.count; index++) {
        if (!player_is_past(frame->own, &threats.items[index])) { return true; }
    }
    return false;
}

static Command steer(void *context, const Frame *frame, Micros due) {
    (void)due;
    Pilot *pilot = context;
    Command command = pilot->press | (frame->tick + 1 >= pilot->held_from ? pilot->held : 0);
    pilot->press = 0;
    return pilot->parries && is_threatened(frame) ? command | PRESS_GUARD : command;
}

Pilot *fight_add(Fight *fight, LocalPlayer player) {
    Pilot *pilot = &fight->pilots[fight->count++];
    if (!player.controls.command) { player.controls = (Controls){steer, pilot}; }
    player.audits = true;
    pilot->client = local_add_player(fight->local, &player);
    FIGHT_UNTIL(fight, player.loads_art ? client_status(pilot->client)->content != NULL : frame_of(pilot) != NULL)
    return pilot;
}

Tick fight_start(Fight *fight) {
    fight_run(fight, TICKS_PER_SECOND);
    client_start_run(fight->pilots[0].client);
    FIGHT_UNTIL(fight, world_of(fight)->run.state == RUN_FIGHTING)
    fight_run(fight, 80);
    const Record *action = &world_boss(world_of(fight))->latest;
    assert_string_equal(world_of(fight)->content->actions[action->enemy.index].name.text, "attack");
    return action->from + DRILL_WIND_UP;
}

static void count_cues(Pilot *pilot) {
    const Frame *frame = frame_of(pilot);
    for (const Cue *cue; frame && (cue = frame_next_cue(frame, &pilot->cue_cursor));) {
        if (cue->kind == CUE_DEED) { pilot->deeds[cue->seat][cue->deed.kind]++; }
        if (cue->kind <= CUE_DEATH) { pilot->cues[cue->kind] += cue->kind != CUE_ACTION || cue->harm; }
    }
}

void fight_run(Fight *fight, Tick ticks) {
    for (; ticks > 0; ticks--) {
        Micros now = local_now(fight->local);
        local_advance(fight->local, micros_of(ticks_in(now) + 1) - now);
        for (Pilot *pilot = fight->pilots; pilot < fight->pilots + fight->count; pilot++) {
            if (pilot->client) { count_cues(pilot); }
        }
    }
}

void fight_run_to(Fight *fight, Tick tick) { fight_run(fight, tick - world_of(fight)->tick); }

void assert_never_misled(const Pilot *pilot) {
    const ClientStats *stats = client_stats(pilot->client);
    assert_int_equal(client_status(pilot->client)->state, CLIENT_PLAYING);
    assert_int_equal(stats->ticks_mispredicted, 0);
    assert_int_equal(stats->outcomes_mismatched, 0);
    assert_int_equal(stats->corrections, 0);
    assert_int_equal(stats->windups_cut, 0);
}

void assert_sees_the_enemies(const Fight *fight, const Pilot *pilot) {
    const Frame *frame = frame_of(pilot);
    EnemyPoses seen;
    EnemyPoses truth;
    enemy_poses_at(frame->content, frame->timeline, frame->tick, &seen);
    enemy_poses_at(frame->content, &world_of(fight)->timeline, frame->tick, &truth);
    assert_int_equal(seen.count, truth.count);
    for (int index = 0; index < truth.count; index++) {
        assert_int_equal(seen.items[index].record->id, truth.items[index].record->id);
        assert_int_equal(seen.items[index].age, truth.items[index].age);
        assert_int_equal(seen.items[index].stunned, truth.items[index].stunned);
    }
}
