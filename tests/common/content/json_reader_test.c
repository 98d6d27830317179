#include "content/json_reader.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    int count, wave, pitches[2];
    float volume;
    bool loops;
    char title[8];
} Sound;

static bool read_sound(const char *text, Sound *sound, Error *error) {
    static const char *const WAVES[] = {"sine", "square"};
    JsonFile file;
    Json root = json_parse(&file, "s.json", (Bytes){(uint8_t *)text, strlen(text)}, 2, error);
    sound->count = json_int(root, "count", 1, 9);
    sound->volume = json_float_or(json_at(root, "mix"), "volume", 0.1F, 1, 0.5F);
    sound->wave = json_choice_or(root, "wave", WAVES, COUNT_OF(WAVES), 0);
    sound->loops = json_flag_or(root, "loops", false);
    json_copy_text(root, "title", sound->title, sizeof sound->title, "none");
    Json notes = json_list(root, "notes", 0, 2);
    for (int at = 0; at < notes.count; at++) { sound->pitches[at] = json_int(json_item(notes, at), "pitch", 0, 127); }
    return json_close(&file);
}

TEST(a_file_as_people_save_it_reads_the_same) {
    Sound sound;
    Error error;
    assert_true(
        read_sound("\xEF\xBB\xBF{\r\n\t\"title\": \"caf\\u00e9\", \"count\": 3.0, \"mix\": {\"volume\": 1e-1},\r\n"
                   "\"notes\": [{\"pitch\": 60}], \"wave\": \"square\", \"loops\": true, \"version\": 2.0}\r\n",
                   &sound, &error));
    assert_true(sound.count == 3 && sound.volume == 0.1F && sound.pitches[0] == 60 && sound.wave == 1 && sound.loops);
    assert_string_equal(sound.title, "café");
}

TEST(absent_keys_take_their_fallbacks) {
    Sound sound;
    Error error;
    assert_true(read_sound("{\"version\": 1, \"count\": 1}", &sound, &error));
    assert_true(sound.volume == 0.5F && sound.wave == 0 && !sound.loops);
    assert_string_equal(sound.title, "none");
}

#define WITH(members) "{\"version\": 1, \"count\": 1, " members "}"

TEST(each_mistake_is_named_with_its_place_and_leaves_values_in_range) {
    static const char *const CASES[][2] = {
        {"", "s.json:1: '[' or '{' expected"},
        {"[]", "s.json: must be an object"},
        {"{\n\"version\": 1,\n}", "s.json:3: JSON allows no comma before"},
        {WITH("\"notes\": [1,]"), "s.json:1: JSON allows no comma before"},
        {"// A sound\n{}", "s.json:1: JSON has no comments"},
        {WITH("\n\"count\": 2"), "s.json:2: duplicate object key"},
        {WITH("\"title\": \"caf\xE9\""), "s.json:1: is not UTF-8 text"},
        {"\xFF\xFE{", "s.json: is not UTF-8 text"},
        {"{\"count\": 1}", "s.json: version: is missing"},
        {"{\"version\": 3, \"new\": 1}", "s.json: version: 3 is for a newer Riposte"},
        {"{\"version\": 1}", "s.json: count: is missing"},
        {"{\"version\": 1, \"cuont\": 1}", "s.json: cuont: unknown key; did you mean \"count\"?"},
        {"{\"version\": 1, \"count\": 1.5}", "count: must be a whole number from 1 to 9, not 1.5"},
        {"{\"version\": 1, \"count\": 4294967297}", "count: must be a whole number from 1 to 9, not 4294967297"},
        {"{\"version\": 1, \"count\": \"1\", \"loops\": 1}",
         "count: must be a whole number from 1 to 9, without quotes"},
        {WITH("\"mix\": {\"volume\": 1e300}"), "mix.volume: must be a number from 0.1 to 1, not 1e+300"},
        {WITH("\"mix\": {\"Volume\": 1}"), "mix.Volume: unknown key; did you mean \"volume\"?"},
        {WITH("\"mix\": 1"), "mix: must be an object"},
        {WITH("\"zzz\": 1"), "zzz: unknown key; known: version, count, mix"},
        {WITH("\"wave\": \"sqare\""), "wave: unknown name \"sqare\"; did you mean \"square\"?"},
        {WITH("\"loops\": null"), "loops: must be true or false"},
        {WITH("\"title\": \"12345678\""), "title: is over the limit of 7 bytes"},
        {WITH("\"notes\": [1, 2, 3]"), "notes: must have 0 to 2 entries, not 3"},
        {WITH("\"notes\": [{\"pitch\": 1}, {\"pitch\": -1}]"), "notes[1].pitch: must be a whole number from 0 to 127"},
        {WITH("\"notes\": [{\"pitch\": 1, \"x\": 1}]"), "notes[0].x: unknown key"},
        {WITH("\"notes\": [[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]"), "nests deeper than the limit of 16"},
    };
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        Sound sound;
        Error error;
        assert_false(read_sound(CASES[index][0], &sound, &error));
        assert_contains(error.text, CASES[index][1]);
        assert_true(sound.count >= 1 && sound.count <= 9 && sound.volume >= 0.1F && sound.volume <= 1);
    }
}

TEST(an_oversized_or_absent_file_is_refused) {
    char *spaces = memset(allocate(JSON_SIZE_MAX + 2, 1), ' ', JSON_SIZE_MAX + 1);
    Sound sound;
    Error error;
    assert_false(read_sound(spaces, &sound, &error));
    assert_contains(error.text, "over the limit of 1048576");
    free(spaces);

    JsonFile file;
    assert_int_equal(json_int(json_open(&file, "/absent/s.json", 1, &error), "count", 4, 9), 4);
    assert_false(json_close(&file));
    assert_contains(error.text, "/absent/s.json: No such file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_as_people_save_it_reads_the_same),
        cmocka_unit_test(absent_keys_take_their_fallbacks),
        cmocka_unit_test(each_mistake_is_named_with_its_place_and_leaves_values_in_range),
        cmocka_unit_test(an_oversized_or_absent_file_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
