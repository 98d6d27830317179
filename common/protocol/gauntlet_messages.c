#include "protocol/gauntlet_messages.h"

#include "protocol/wire_table.h"

#define TICK_MAX (INT64_C(1) << 48)

static const WireField SETUP_FIELDS[] = {
    WIRE_FIELD(GauntletSetup, is_daily, FIELD_BOOL), WIRE_FIELD(GauntletSetup, has_seed, FIELD_BOOL),
    WIRE_FIELD(GauntletSetup, seed, FIELD_BITS),     WIRE_FIELD(GauntletSetup, handicaps, FIELD_BITS),
    WIRE_FIELD(GauntletSetup, locked, FIELD_BITS),
};
static const WireTable SETUP_TABLE = WIRE_TABLE(GauntletSetup, SETUP_FIELDS);

void wire_gauntlet_setup(Wire *wire, GauntletSetup *setup) { wire_table(wire, setup, &SETUP_TABLE); }

static const WireField SEAT_FIELDS[] = {
    WIRE_FIELD(GauntletSeat, plays, FIELD_BOOL),
    WIRE_FIELD(GauntletSeat, boons, FIELD_BITS),
    WIRE_FIELD(GauntletSeat, wounds, FIELD_INT, .max = UINT16_MAX),
    WIRE_FIELD(GauntletSeat, offer_count, FIELD_INT, .max = BOON_OFFER_MAX),
    WIRE_FIELD(GauntletSeat, offer, FIELD_INT, .max = BOONS_MAX - 1),
    WIRE_FIELD(GauntletSeat, picked, FIELD_INT, .min = NOT_PICKED, .max = BOON_OFFER_MAX - 1),
};
static const WireTable SEAT_TABLE = WIRE_TABLE(GauntletSeat, SEAT_FIELDS);

static const WireField VARIANT_FIELDS[] = {
    WIRE_FIELD(VariantLook, id.text, FIELD_TEXT),
    WIRE_FIELD(VariantLook, title, FIELD_TEXT),
    WIRE_FIELD(VariantLook, colour, FIELD_BITS),
};
static const WireTable VARIANT_TABLE = WIRE_TABLE(VariantLook, VARIANT_FIELDS);

static const WireField NEWS_FIELDS[] = {
    WIRE_FIELD(GauntletNews, stage, FIELD_INT, .max = GAUNTLET_STAGE_COUNT - 1),
    WIRE_FIELD(GauntletNews, outcome, FIELD_INT, .max = GAUNTLET_OUTCOME_COUNT - 1),
    WIRE_FIELD(GauntletNews, setup, FIELD_STRUCT, .table = &SETUP_TABLE),
    WIRE_FIELD(GauntletNews, seed, FIELD_BITS),
    WIRE_FIELD(GauntletNews, day, FIELD_INT, .max = INT32_MAX),
    WIRE_FIELD(GauntletNews, rank, FIELD_INT, .max = HANDICAPS_MAX * HANDICAP_RANK_MAX),
    WIRE_FIELD(GauntletNews, fights, FIELD_INT, .max = GAUNTLET_FIGHTS_MAX),
    WIRE_FIELD(GauntletNews, place, FIELD_INT, .max = GAUNTLET_FIGHTS_MAX - 1),
    WIRE_FIELD(GauntletNews, reached, FIELD_INT, .max = GAUNTLET_FIGHTS_MAX),
    WIRE_FIELD(GauntletNews, boss_places, FIELD_BITS),
    WIRE_FIELD(GauntletNews, millis, FIELD_INT, .max = INT32_MAX),
    WIRE_FIELD(GauntletNews, pick_opens, FIELD_INT64, .max = TICK_MAX),
    WIRE_FIELD(GauntletNews, pick_ends, FIELD_INT64, .max = TICK_MAX),
    WIRE_FIELD(GauntletNews, next_title, FIELD_TEXT),
    WIRE_FIELD(GauntletNews, seats, FIELD_STRUCT, .table = &SEAT_TABLE),
    WIRE_FIELD(GauntletNews, variants, FIELD_STRUCT, .table = &VARIANT_TABLE),
};
static const WireTable NEWS_TABLE = WIRE_TABLE(GauntletNews, NEWS_FIELDS);

void wire_gauntlet_news(Wire *wire, GauntletNews *news) { wire_table(wire, news, &NEWS_TABLE); }

static bool seat_is_valid(const GauntletSeat *seat, const Kits *kits) {
    for (int slot = 0; slot < seat->offer_count; slot++) {
        if (seat->offer[slot] >= kits->boon_count) { return false; }
    }
    return boon_set_next(&seat->boons, kits->boon_count) == BOONS_MAX && seat->picked < MAX(seat->offer_count, 1);
}

bool gauntlet_news_is_valid(const GauntletNews *news, const Kits *kits) {
    for (const GauntletSeat *seat = news->seats; seat < news->seats + PLAYERS_MAX; seat++) {
        if (!seat_is_valid(seat, kits)) { return false; }
    }
    return true;
}

static const WireField HANDICAP_FIELDS[] = {
    WIRE_FIELD(HandicapCard, id.text, FIELD_TEXT),
    WIRE_FIELD(HandicapCard, icon.text, FIELD_TEXT),
    WIRE_FIELD(HandicapCard, title, FIELD_TEXT),
    WIRE_FIELD(HandicapCard, line, FIELD_TEXT),
    WIRE_FIELD(HandicapCard, rank, FIELD_INT, .max = HANDICAP_RANK_MAX),
};
static const WireTable HANDICAP_TABLE = WIRE_TABLE(HandicapCard, HANDICAP_FIELDS);

void wire_last_handicap(Wire *wire, HandicapCards *handicaps) {
    wire_int(wire, &handicaps->count, 1, HANDICAPS_MAX);
    HandicapCard *card = &handicaps->cards[handicaps->count - 1];
    wire_table(wire, card, &HANDICAP_TABLE);
    wire->failed |= wire->reading && !name_set(&(Name){0}, card->icon.text); /* It names a file. */
}

void wire_boon_pick(Wire *wire, BoonPick *pick) {
    wire_int(wire, &pick->place, 0, GAUNTLET_FIGHTS_MAX - 1);
    wire_int(wire, &pick->slot, 0, BOON_OFFER_MAX - 1);
}
