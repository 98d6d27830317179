#include "protocol/wire_table.h"

#include <string.h>

static void wire_word(Wire *wire, char *at, const WireField *field) {
    union {
        uint32_t bits;
        int32_t integer;
        float real;
    } word;
    memcpy(&word, at, sizeof word);
    if (field->type == FIELD_BITS) { wire_uint(wire, &word.bits); }
    if (field->type == FIELD_INT) { wire_int(wire, &word.integer, (int32_t)field->min, (int32_t)field->max); }
    if (field->type == FIELD_FLOAT) { wire_float(wire, &word.real, (float)field->max); }
    memcpy(at, &word, sizeof word);
}

/* Returns the size of the one value. */
static size_t wire_value(Wire *wire, void *at, const WireField *field) { /* NOLINT(misc-no-recursion) */
    switch (field->type) {
    case FIELD_INT64: wire_int64(wire, at, field->min, field->max); return sizeof(int64_t);
    case FIELD_BOOL: wire_bool(wire, at); return sizeof(bool);
    case FIELD_TEXT: wire_text(wire, at, field->size); return field->size;
    case FIELD_STRUCT: wire_table(wire, at, field->table); return field->table->size;
    default: wire_word(wire, at, field); return sizeof(uint32_t);
    }
}

void wire_table(Wire *wire, void *object, const WireTable *table) { /* NOLINT(misc-no-recursion) */
    for (const WireField *field = table->fields; field < table->fields + table->count; field++) {
        for (size_t done = 0; done < field->size;) {
            done += wire_value(wire, (char *)object + field->offset + done, field);
        }
    }
}

int32_t field_int(const void *object, const WireField *field) {
    int32_t value;
    memcpy(&value, (const char *)object + field->offset, sizeof value);
    return value;
}

void wire_differences(Wire *wire, void *object, const void *base, const WireTable *table) {
    int32_t changed = 0;
    if (wire->reading) {
        memcpy(object, base, table->size);
    } else {
        for (int row = 0; row < table->count; row++) {
            changed |= (field_int(object, &table->fields[row]) != field_int(base, &table->fields[row])) << row;
        }
    }
    wire_int(wire, &changed, 0, (1 << table->count) - 1);
    for (const WireField *field = table->fields; changed; field++, changed >>= 1) {
        if (!(changed & 1)) { continue; }
        int32_t before = field_int(base, field);
        int32_t difference = field_int(object, field) - before;
        wire_int(wire, &difference, (int32_t)field->min - before, (int32_t)field->max - before);
        if (wire->reading) { memcpy((char *)object + field->offset, &(int32_t){before + difference}, sizeof before); }
    }
}
