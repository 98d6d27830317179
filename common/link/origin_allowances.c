#include "link/origin_allowances.h"

Micros *origin_allowance(OriginAllowances *table, Origin origin, Micros now) {
    int lightest = 0;
    for (int index = 0; index < table->count; index++) {
        if (origin_equal(table->entries[index].origin, origin)) { return &table->entries[index].paid_until; }
        if (table->entries[index].paid_until < table->entries[lightest].paid_until) { lightest = index; }
    }
    if (table->count == 0 || (table->entries[lightest].paid_until > now && table->count < ALLOWANCES_REMEMBERED)) {
        lightest = table->count++;
    }
    table->entries[lightest].origin = origin;
    table->entries[lightest].paid_until = 0;
    return &table->entries[lightest].paid_until;
}
