#include "support/test.h"

#include "content/catalog.h"
#include "local/local.h"
#include "support/key_order.h"

enum { FIGHT_TICKS = 60 * TICKS_PER_SECOND };

/* Of where a bot goes, how it fares, and what the enemies begin. */
static uint64_t digest_of_fight(ContentFolders folders, const char *level) {
    Error error;
    Catalog catalog = {0};
    Content *content = content_load(folders, level, &error);
    assert_non_null(content);
    catalog_add(&catalog, content);
    Local *local = local_create(&(LocalConfig){&catalog, content->level.id, DIFFICULTY_NORMAL, 1, 1});
    Client *client = local_add_player(local, &(LocalPlayer){.name = "Bot", .bot = {.skill = SKILL_EXPERT}});
    uint64_t digest = 0, cursor = 0;
    for (Tick tick = 1; tick <= FIGHT_TICKS; tick++) {
        local_advance(local, micros_of(tick) - local_now(local));
        const Frame *frame = client_frame(client);
        if (!frame) { continue; }
        const Avatar *bot = &frame->avatars[0];
        const float numbers[] = {bot->position.x, bot->position.y, (float)bot->health, frame->boss.health};
        digest = digest_of(digest, numbers, sizeof numbers);
        for (const Cue *cue = NULL; (cue = frame_next_cue(frame, &cursor)) != NULL;) {
            if (cue->kind == CUE_ACTION) { digest = digest_named(cue->action->name.text, digest); }
        }
    }
    assert_true(cursor > 0);
    local_destroy(local);
    catalog_free(&catalog);
    return digest;
}

TEST(enemies_and_the_player_fight_alike) { assert_order_means_nothing("levels/*.tmx", digest_of_fight); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(enemies_and_the_player_fight_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
