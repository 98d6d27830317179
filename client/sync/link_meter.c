#include "sync/link_meter.h"

#include "protocol/summary.h"

enum { POOR_ROUND_TRIP_MILLIS = 500, POOR_JITTER_MILLIS = 40 };
static const float POOR_LOSS = 0.12F;

void link_meter_note_sent(LinkMeter *meter, Tick last, Micros now) {
    size_t slot = (uint64_t)last % SENT_KEPT;
    if (meter->sent[slot].last == last) { return; }
    meter->sent[slot].last = last;
    meter->sent[slot].at = now;
}

void link_meter_note_cursor(LinkMeter *meter, Tick cursor, Micros now) {
    size_t slot = (uint64_t)cursor % SENT_KEPT;
    if (cursor <= meter->confirmed || meter->sent[slot].last != cursor) { return; }
    meter->confirmed = cursor;
    /* Less the wait for the room's next snapshot, which measures about half a tick on average. */
    float millis = (float)MAX(0, now - meter->sent[slot].at - micros_of(1) / 2) / MICROS_PER_MILLI;
    meter->round_trip = lerp(meter->round_trip, millis, meter->has_round_trip ? 0.1F : 1);
    meter->has_round_trip = true;
}

void link_meter_read(LinkMeter *meter, LinkTraffic traffic, Tick latest, Micros now, LinkQuality *out) {
    out->round_trip_millis = (int)meter->round_trip;
    out->poor = out->frozen || out->loss > POOR_LOSS || out->jitter_millis > POOR_JITTER_MILLIS ||
                out->round_trip_millis > POOR_ROUND_TRIP_MILLIS;
    Micros span = now - meter->second_began;
    if (span < MICROS_PER_SECOND) { return; }
    float expected = (float)(latest - meter->second_first_snapshot) / SNAPSHOT_INTERVAL;
    out->loss = lerp(out->loss, expected > 0 ? CLAMP(1 - (float)meter->second_snapshots / expected, 0, 1) : 1, 0.4F);
    out->bytes_in = (int)((int64_t)(traffic.bytes_in - meter->second_traffic.bytes_in) * MICROS_PER_SECOND / span);
    out->bytes_out = (int)((int64_t)(traffic.bytes_out - meter->second_traffic.bytes_out) * MICROS_PER_SECOND / span);
    meter->second_began = now;
    meter->second_first_snapshot = latest;
    meter->second_snapshots = 0;
    meter->second_traffic = traffic;
}
