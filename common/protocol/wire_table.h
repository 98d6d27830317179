/* A struct on the wire, as a table with one row for each field. The table drives both writing and reading. */
#pragma once

#include "protocol/wire.h"

typedef enum {
    FIELD_INT,   /* An int32_t or an enum, from `min` to `max`. */
    FIELD_INT64, /* Likewise. */
    FIELD_BITS,  /* Any 32 bits. */
    FIELD_FLOAT, /* Within plus or minus `max`. */
    FIELD_BOOL,
    FIELD_TEXT,
    FIELD_STRUCT, /* By its own `table`. */
} FieldType;

typedef struct WireTable WireTable;

/* A field that is larger than its type, such as an array or a Vec, travels as several of them. */
typedef struct {
    const char *name;
    size_t offset, size;
    FieldType type;
    int64_t min, max;
    const WireTable *table;
} WireField;

struct WireTable {
    const WireField *fields;
    int count;
    size_t size; /* Of the struct. */
};

/* The rest of the row begins with the FieldType. */
#define WIRE_FIELD(Struct, member, ...)                                                                                \
    { .name = #member, .offset = offsetof(Struct, member), .size = sizeof(((Struct *)0)->member), .type = __VA_ARGS__ }
#define WIRE_TABLE(Struct, rows)                                                                                       \
    { rows, COUNT_OF(rows), sizeof(Struct) }

/* The first `count` rows of a table. */
static inline WireTable table_head(const WireTable *table, int count) {
    return (WireTable){table->fields, count, table->size};
}

void wire_table(Wire *wire, void *object, const WireTable *table);

/* A mask of the fields that differ from `base`, then each difference. For up to 30 rows, each of one FIELD_INT. */
void wire_differences(Wire *wire, void *object, const void *base, const WireTable *table);

/* The value of a FIELD_INT. */
int32_t field_int(const void *object, const WireField *field);
