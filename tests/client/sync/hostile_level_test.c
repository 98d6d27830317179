/* A server chooses the level, and what happens in it. Neither may reach a client's files or bring it to a halt. */
#include "protocol/messages.h"
#include "protocol/snapshot.h"
#include "support/sample_content.h"
#include "support/test.h"
#include "sync/mirror.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WEDGES = 4000 };

/* The sample's bundle, with the first `old` overwritten by `replacement`, which is as long. */
static Content *receive_with(const char *old, const char *replacement, Error *error) {
    Content *sample = sample_load(NULL, "yard");
    Bytes bundle = bundle_join(&sample->bundle);
    size_t length = strlen(old), at = 0;
    assert_int_equal(strlen(replacement), length);
    for (; memcmp(bundle.data + at, old, length) != 0; at++) { assert_true(at + length < bundle.size); }
    memcpy(bundle.data + at, replacement, length);
    Content *received = content_from_bundle(bundle.data, bundle.size, error);
    free(bundle.data);
    content_destroy(sample);
    return received;
}

TEST(no_name_in_a_downloaded_level_can_be_a_path) {
    static const char *const CASES[][3] = {
        {"\"forgemaster\"", "\"../../../ab\"", "rig: a name has"},
        {"\"forgemaster\"", "\"a\\u002fbcde\"", "rig: a name has"},
        {"\"imp\"", "\"../\"", "no enemy \"../\""},
        {"type=\"camera\" x=\"0\" y=\"0\" width=\"512\"", "type=\"decoration\" name=\"../../../abc\"", "after its art"},
        {"levels/yard.tmx", "levels/.ard.tmx", "a name has"},
        {"parts/blocks.tsx", "../../blocks.tsx", "outside the content folder"},
        {"parts/blocks.tsx", "tiles/blocks.tsx", "no such file in the content bundle"}, /* Though it is shipped. */
    };
    Error error;
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        assert_null(receive_with(CASES[index][0], CASES[index][1], &error));
        assert_contains(error.text, CASES[index][2]);
    }
    /* Other games' maps use these two properties, so a bad one is dropped and the map plays. */
    Content *silent = receive_with("\"march\"", "\"../ab\"", &error);
    Content *bare = receive_with("\"forge\"", "\"/etc/\"", &error);
    assert_string_equal(silent->level.music.text, "");
    assert_string_equal(bare->level.scenery.text, "");
    content_destroy(silent);
    content_destroy(bare);
}

/* The sample, with slivers that all lie across the place where its boss shoots. */
static Content *load_with_wedges(int count) {
    char *map = NULL;
    size_t size = 0;
    FILE *text = open_memstream(&map, &size);
    fputs("<map width='16' height='8'><objectgroup><object type='start' x='160' y='192'/>"
          "<object type='enemy' name='warden' x='320' y='192'/>",
          text);
    for (int index = 0; index < count; index++) {
        fprintf(text, "<object type='platform'><polygon points='0,0 512,256 %d,0'/></object>", 1 + index % 8);
    }
    fputs("</objectgroup></map>", text);
    fclose(text);
    Path overlay = scratch_folder();
    scratch_file(&overlay, "levels/wedges.tmx", map);
    free(map);
    return sample_load(&overlay, "wedges");
}

/* How many volleys at once a client takes from its server. */
static int volleys_taken(Content *content) {
    int volley = 0;
    while (content->actions[volley].shot_count == 0) { volley++; }
    Mirror *mirror = allocate(1, sizeof *mirror);
    mirror->content = content;
    for (bool is_taken = true; is_taken;) {
        RecordBatch batch = {.count = 1};
        batch.records[0] = (Record){.id = 1, .kind = RECORD_ACTION, .until = 50};
        batch.records[0].enemy.index = volley;
        batch.records[0].enemy.facing = 1;
        batch.records[0].enemy.aim = point_of(vec(16, 0));
        Message message;
        wire_records(message_begin(&message, TAG_RECORDS), &batch);
        assert_true(wire_finish(&message.wire));
        Wire wire;
        message_open(&wire, &(LinkEvent){.data = message.packet.data, .size = message.packet.size});
        is_taken = mirror_read_records(mirror, &wire);
    }
    int count = mirror->timeline.count;
    free(mirror);
    content_destroy(content);
    return count;
}

TEST(many_shots_are_taken_and_so_are_many_solids_but_not_both) {
    assert_int_equal(volleys_taken(load_with_wedges(10)), TIMELINE_CAPACITY);
    assert_in_range(volleys_taken(load_with_wedges(WEDGES)), LEVEL_ENEMIES_MAX, TIMELINE_CAPACITY - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_name_in_a_downloaded_level_can_be_a_path),
        cmocka_unit_test(many_shots_are_taken_and_so_are_many_solids_but_not_both),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
