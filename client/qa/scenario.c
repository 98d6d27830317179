#include "qa/scenario.h"

#include "core/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_WITHIN_TICKS = 10 * TICKS_PER_SECOND };

const char *const SUBJECT_NAMES[SUBJECT_COUNT] = {
    "stunned",       "action",      "phase",      "check",       "check-won",    "check-lost", "unison",
    "team-finisher", "part-broken", "rally-pass", "rally-home",  "plates",       "victory",    "defeat",
    "parry",         "guard",       "dodge",      "hurt",        "downed",       "strike",     "finisher",
    "revive",        "flank",       "caught",     "escape",      "skill",        "counter",    "health",
    "energy",        "x",           "y",          "boss-health", "boss-posture", "boss-phase"};
static const char *const COMPARISON_NAMES[COMPARE_COUNT] = {"is", "above", "below"};

static const char *const GESTURE_NAMES[] = {"left",  "right", "down", "guard",     "jump",
                                            "slash", "shoot", "dash", "dash-left", "dash-right"};
static const Command GESTURE_BITS[COUNT_OF(GESTURE_NAMES)] = {
    HOLD_LEFT,   HOLD_RIGHT,  HOLD_DOWN,  HOLD_GUARD | PRESS_GUARD, HOLD_JUMP | PRESS_JUMP,
    PRESS_SLASH, PRESS_SHOOT, PRESS_DASH, PRESS_DASH_LEFT,          PRESS_DASH_RIGHT};
enum { HOLDS = HOLD_LEFT | HOLD_RIGHT | HOLD_DOWN | HOLD_GUARD | HOLD_JUMP };

/* One line, word by word. After the first error every read gives the least value that it could. */
typedef struct {
    Scenario *scenario;
    int line;
    char text[SCENARIO_LINE_SIZE], word[SCENARIO_LINE_SIZE];
    const char *rest;
    int stated_players;     /* 0 if no line gives their number. */
    unsigned settings_read; /* A bit for each keyword that may stand only once. */
    bool failed;
    Error *error;
} ScenarioReader;

static void next_word(ScenarioReader *reader) {
    reader->rest += strspn(reader->rest, " ");
    size_t length = strcspn(reader->rest, " ");
    text_copy_bytes(reader->word, sizeof reader->word, reader->rest, length);
    reader->rest += length;
}

static void refuse(ScenarioReader *reader, const char *wanted) {
    if (reader->failed) { return; }
    reader->failed = true;
    if (reader->word[0]) {
        error_set(reader->error, "expected %s, not '%s'", wanted, reader->word);
    } else {
        error_set(reader->error, "expected %s, but the line ends", wanted);
    }
}

static bool accept(ScenarioReader *reader, const char *word) {
    bool is_there = !reader->failed && strcmp(reader->word, word) == 0;
    if (is_there) { next_word(reader); }
    return is_there;
}

static int read_choice(ScenarioReader *reader, const char *const *names, size_t count) {
    int found = text_find(reader->word, names, count);
    if (found < 0) {
        Error list = {""};
        for (size_t index = 0; index < count; index++) {
            error_set(&list, "%s%s%s", list.text, index == 0 ? "" : index + 1 < count ? ", " : " or ", names[index]);
        }
        refuse(reader, list.text);
    }
    next_word(reader);
    return MAX(found, 0);
}

static double read_value(ScenarioReader *reader, double low, double high, bool whole) {
    char *end;
    double value = strtod(reader->word, &end);
    if (end == reader->word || *end || !(value >= low && value <= high) || (whole && value != floor(value))) {
        char wanted[80];
        snprintf(wanted, sizeof wanted, "a %snumber from %.0f to %.0f", whole ? "whole " : "", low, high);
        refuse(reader, wanted);
        value = low;
    }
    next_word(reader);
    return value;
}

static int read_whole(ScenarioReader *reader, int low, int high) { return (int)read_value(reader, low, high, true); }

static int read_seat(ScenarioReader *reader) {
    int number = read_whole(reader, 1, PLAYERS_MAX);
    reader->scenario->players = MAX(reader->scenario->players, number);
    return number - 1;
}

/* The rest of the line, since a map's path may hold spaces. */
static void read_level(ScenarioReader *reader) {
    const char *level = reader->rest - strlen(reader->word);
    if (!level[0] || strlen(level) >= sizeof reader->scenario->level) { refuse(reader, "a level"); }
    text_copy(reader->scenario->level, sizeof reader->scenario->level, level);
    reader->word[0] = '\0';
}

static void read_fault(ScenarioReader *reader, int first_seat, int last_seat) {
    enum { RTT, JITTER, LOSS, OUTAGE };
    int kind = read_choice(reader, (const char *const[]){"rtt", "jitter", "loss", "outage"}, 4);
    double value = read_value(reader, 0, (const double[]){5000, 1000, 100, 9999}[kind], kind != LOSS);
    Micros span = (Micros)value * MICROS_PER_MILLI;
    for (int seat = first_seat; seat <= last_seat; seat++) {
        Faults *faults = &reader->scenario->faults[seat];
        switch (kind) {
        case RTT: faults->round_trip = span; break;
        case JITTER: faults->jitter = span; break;
        case LOSS: faults->loss = (float)(value / 100); break;
        default: faults->outage = span;
        }
    }
}

static void read_link(ScenarioReader *reader) {
    bool names_player = accept(reader, "player");
    int seat = names_player ? read_seat(reader) : 0;
    do { read_fault(reader, seat, names_player ? seat : PLAYERS_MAX - 1); } while (reader->word[0] && !reader->failed);
}

static Name read_name(ScenarioReader *reader) {
    Name name = {0};
    if (!reader->word[0] || strlen(reader->word) >= sizeof name.text) { refuse(reader, "a name"); }
    text_copy(name.text, sizeof name.text, reader->word);
    next_word(reader);
    return name;
}

static void read_enemy_setup(ScenarioReader *reader, Setup *setup) {
    setup->kind = (SetupKind)read_choice(reader, (const char *const[]){"health", "posture", "phase", "action"}, 4);
    if (setup->kind == SETUP_ACTION) {
        setup->action = read_name(reader);
    } else {
        setup->value =
            setup->kind == SETUP_PHASE ? read_whole(reader, 1, ENEMY_PHASES_MAX) : read_value(reader, 0, 100, false);
    }
}

static void read_gesture(ScenarioReader *reader, int seat, int from) {
    TimedGesture gesture = {.seat = seat, .from = from, .ticks = 1};
    Command bits = GESTURE_BITS[read_choice(reader, GESTURE_NAMES, COUNT_OF(GESTURE_NAMES))];
    gesture.held = bits & HOLDS;
    gesture.pressed = bits ^ gesture.held;
    if (accept(reader, "for")) {
        gesture.ticks = read_whole(reader, 1, SCENARIO_TICK_MAX);
        if (accept(reader, "every")) { gesture.every = read_whole(reader, 1, SCENARIO_TICK_MAX); }
    }
    reader->scenario->gestures[reader->scenario->gesture_count++] = gesture;
}

static void read_timed_line(ScenarioReader *reader) {
    accept(reader, "tick");
    Setup setup = {.line = reader->line, .tick = read_whole(reader, 1, SCENARIO_TICK_MAX)};
    if (accept(reader, "enemy")) { setup.enemy = read_name(reader); }
    if (setup.enemy.text[0] || accept(reader, "boss")) {
        read_enemy_setup(reader, &setup);
    } else {
        if (accept(reader, "player")) { setup.seat = read_seat(reader); }
        if (!accept(reader, "place")) {
            read_gesture(reader, setup.seat, setup.tick);
            return;
        }
        setup.kind = SETUP_PLACE;
        setup.place.x = (float)read_value(reader, -1e6, 1e6, false);
        setup.place.y = (float)read_value(reader, -1e6, 1e6, false);
    }
    reader->scenario->setups[reader->scenario->setup_count++] = setup;
}

/* Of the first `count` subjects. */
static void read_subject(ScenarioReader *reader, Topic *topic, size_t count) {
    topic->subject = (ClaimSubject)read_choice(reader, SUBJECT_NAMES, count);
    if (topic->subject == SUBJECT_PHASE) { topic->phase = read_whole(reader, 1, ENEMY_PHASES_MAX); }
    if (topic->subject != SUBJECT_ACTION) { return; }
    char *slash = strchr(reader->word, '/');
    if (slash) {
        text_copy_bytes(topic->enemy.text, sizeof topic->enemy.text, reader->word, (size_t)(slash - reader->word));
        memmove(reader->word, slash + 1, strlen(slash));
    }
    topic->action = read_name(reader);
}

static void read_moment(ScenarioReader *reader, Claim *claim) {
    bool names_player = accept(reader, "player");
    if (names_player) { claim->anchor.seat = read_seat(reader); }
    claim->is_anchored =
        !accept(reader, "tick") && (names_player || (reader->word[0] >= 'a' && reader->word[0] <= 'z'));
    if (claim->is_anchored) { read_subject(reader, &claim->anchor, SUBJECT_HEALTH); }
    if (!claim->is_anchored || accept(reader, "plus")) { claim->tick = read_whole(reader, 1, SCENARIO_TICK_MAX); }
    if (claim->timing == TIMING_AFTER) {
        claim->within = accept(reader, "within") ? read_whole(reader, 1, SCENARIO_TICK_MAX) : DEFAULT_WITHIN_TICKS;
    }
}

static void read_claim(ScenarioReader *reader) {
    static const char *const TIMINGS[TIMING_COUNT] = {"by", "at", "after"};
    Claim claim = {.line = reader->line};
    text_copy(claim.text, sizeof claim.text, strstr(reader->text, "expect") + strlen("expect"));
    if (accept(reader, "player")) { claim.topic.seat = read_seat(reader); }
    claim.never = accept(reader, "no");
    read_subject(reader, &claim.topic, claim.never ? SUBJECT_HEALTH : SUBJECT_COUNT);
    bool is_measure = claim.topic.subject >= SUBJECT_HEALTH;
    if (is_measure) {
        claim.comparison = (Comparison)read_choice(reader, COMPARISON_NAMES, COMPARE_COUNT);
        claim.value = read_value(reader, -1e6, 1e6, false);
    }
    int timing = text_find(reader->word, TIMINGS, TIMING_COUNT);
    if (is_measure ? timing != TIMING_AT : timing < 0) {
        refuse(reader, is_measure ? "'at TICK'" : "'by TICK', 'at TICK' or 'after TICK'");
    }
    claim.timing = (ClaimTiming)MAX(timing, 0);
    next_word(reader);
    read_moment(reader, &claim);
    reader->scenario->claims[reader->scenario->claim_count++] = claim;
}

/* The second would silently undo the first. */
static void refuse_repeat(ScenarioReader *reader, const char *what) {
    if (!reader->failed) { error_set(reader->error, "%s is given twice", what); }
    reader->failed = true;
}

static void read_fighter(ScenarioReader *reader) {
    ScenarioKit *kit = &reader->scenario->kits[read_seat(reader)];
    if (kit->fighter_line) { refuse_repeat(reader, "that player's fighter"); }
    kit->fighter_line = reader->line;
    kit->fighter = read_name(reader);
}

/* With spaces or commas between. */
static void read_boons(ScenarioReader *reader) {
    ScenarioKit *kit = &reader->scenario->kits[read_seat(reader)];
    if (kit->boons_line) { refuse_repeat(reader, "that player's list of boons"); }
    kit->boons_line = reader->line;
    if (!reader->word[0]) { refuse(reader, "a boon"); }
    for (; reader->word[0] && !reader->failed; next_word(reader)) {
        size_t length = strlen(kit->boons);
        bool needs_comma = length > 0 && kit->boons[length - 1] != ',' && reader->word[0] != ',';
        text_copy(kit->boons + length, sizeof kit->boons - length,
                  path_format("%s%s", needs_comma ? "," : "", reader->word).text);
    }
}

static void read_statement(ScenarioReader *reader) {
    enum { LEVEL, DIFFICULTY, SEED, PLAYERS, BOT, FIGHTER, BOONS, LINK, AT };
    static const char *const KEYWORDS[] = {"level",   "difficulty", "seed", "players", "bot",
                                           "fighter", "boons",      "link", "at",      "expect"};
    Scenario *scenario = reader->scenario;
    int keyword = read_choice(reader, KEYWORDS, COUNT_OF(KEYWORDS));
    if (keyword < BOT && reader->settings_read & 1U << keyword) { refuse_repeat(reader, KEYWORDS[keyword]); }
    reader->settings_read |= 1U << keyword;
    switch (keyword) {
    case LEVEL: read_level(reader); break;
    case DIFFICULTY: scenario->difficulty = (Difficulty)read_choice(reader, DIFFICULTY_NAMES, DIFFICULTY_COUNT); break;
    case SEED: scenario->seed = (uint64_t)read_value(reader, 0, 1e15, true); break;
    case PLAYERS: reader->stated_players = read_seat(reader) + 1; break;
    case BOT: {
        int seat = read_seat(reader);
        if (scenario->is_bot[seat]) { refuse_repeat(reader, "that bot"); }
        scenario->is_bot[seat] = true;
        scenario->skills[seat] = (Skill)read_choice(reader, SKILL_NAMES, SKILL_COUNT);
        break;
    }
    case FIGHTER: read_fighter(reader); break;
    case BOONS: read_boons(reader); break;
    case LINK: read_link(reader); break;
    case AT: read_timed_line(reader); break;
    default: read_claim(reader);
    }
}

static bool read_line(ScenarioReader *reader, const uint8_t *bytes, size_t length, bool *has_version) {
    /* In a comment, zeros could hide the lines that were there. */
    if (memchr(bytes, 0, length)) {
        return error_set(reader->error, "a zero byte: the file is damaged, or not saved as UTF-8");
    }
    const uint8_t *comment = memchr(bytes, '#', length);
    if (comment) { length = (size_t)(comment - bytes); }
    if (length >= SCENARIO_LINE_SIZE) {
        return error_set(reader->error, "the line is over %d bytes long", SCENARIO_LINE_SIZE - 1);
    }
    char plain[SCENARIO_LINE_SIZE] = "";
    for (size_t at = 0; at < length; at++) { plain[at] = (char)(bytes[at] == '\t' ? ' ' : bytes[at]); }
    while (length > 0 && plain[length - 1] == ' ') { length--; }
    text_copy_bytes(reader->text, sizeof reader->text, plain, length);
    reader->rest = reader->text;
    next_word(reader);
    if (!reader->word[0]) { return true; }
    if (reader->scenario->gesture_count + reader->scenario->setup_count + reader->scenario->claim_count ==
        SCENARIO_LINES_MAX) {
        return error_set(reader->error, "a scenario ends after %d gestures, set-ups and expectations",
                         SCENARIO_LINES_MAX);
    }
    if (*has_version) {
        read_statement(reader);
    } else if (!accept(reader, "scenario")) {
        refuse(reader, "'scenario 1' first");
    } else if (read_whole(reader, 1, INT32_MAX) > SCENARIO_VERSION) {
        return error_set(reader->error, "it is for a newer Riposte; this one reads version %d", SCENARIO_VERSION);
    }
    *has_version = true;
    if (reader->word[0]) { refuse(reader, "the end of the line"); }
    return !reader->failed;
}

bool scenario_parse(const uint8_t *bytes, size_t size, const char *name, Scenario *out, Error *error) {
    *out = (Scenario){.level = "forgemaster", .difficulty = DIFFICULTY_NORMAL, .seed = 1, .players = 1};
    if (size > SCENARIO_SIZE_MAX) { return error_set(error, "%s: over %d bytes long", name, SCENARIO_SIZE_MAX); }
    ScenarioReader reader = {.scenario = out, .error = error};
    bool has_version = false;
    for (size_t at = text_mark_size(bytes, size), length; at < size; at += length + 1) {
        length = 0;
        while (at + length < size && bytes[at + length] != '\n' && bytes[at + length] != '\r') { length++; }
        if (at > 0 && bytes[at] == '\n' && bytes[at - 1] == '\r') { continue; }
        reader.line++;
        if (!read_line(&reader, bytes + at, length, &has_version)) {
            return error_set(error, "%s:%d: %s", name, reader.line, error->text);
        }
    }
    for (const TimedGesture *gesture = out->gestures; gesture < out->gestures + out->gesture_count; gesture++) {
        if (out->is_bot[gesture->seat]) {
            return error_set(error, "%s: player %d is a bot, and so takes no gestures", name, gesture->seat + 1);
        }
    }
    if (reader.stated_players && out->players > reader.stated_players) {
        return error_set(error, "%s: it names player %d, but has 'players %d'", name, out->players,
                         reader.stated_players);
    }
    return out->claim_count > 0 || error_set(error, "%s: it expects nothing; add an 'expect' line", name);
}
