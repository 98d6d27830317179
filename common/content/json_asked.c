#include "content/json_asked.h"

#include "core/text.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 128, KEY_SIZE = 56 };

typedef struct {
    const json_t *object;
    char key[KEY_SIZE]; /* Only for hints, so a longer one is cut. */
} Question;

struct JsonAsked {
    Question *questions;
    uintptr_t *members;
    size_t question_count, member_count, capacity;
};

JsonAsked *asked_create(void) { return allocate(1, sizeof(JsonAsked)); }

void asked_destroy(JsonAsked *asked) {
    if (!asked) { return; }
    free(asked->questions);
    free(asked->members);
    free(asked);
}

void asked_note(JsonAsked *asked, const json_t *object, const char *key, const void *member) {
    if (asked->question_count == asked->capacity) {
        asked->capacity = MAX(2 * asked->capacity, FIRST_CAPACITY);
        asked->questions = reallocate(asked->questions, asked->capacity, sizeof *asked->questions);
        asked->members = reallocate(asked->members, asked->capacity, sizeof *asked->members);
    }
    Question *question = &asked->questions[asked->question_count++];
    question->object = object;
    size_t length = MIN(strlen(key), KEY_SIZE - 1);
    memcpy(question->key, key, length);
    question->key[length] = '\0';
    if (member) { asked->members[asked->member_count++] = (uintptr_t)member; }
}

static int by_address(const void *a, const void *b) {
    uintptr_t first = *(const uintptr_t *)a, second = *(const uintptr_t *)b;
    return (first > second) - (first < second);
}

void asked_finish(JsonAsked *asked) {
    if (asked->members) { qsort(asked->members, asked->member_count, sizeof *asked->members, by_address); }
}

bool asked_for(const JsonAsked *asked, const void *member) {
    uintptr_t address = (uintptr_t)member;
    return asked->members && bsearch(&address, asked->members, asked->member_count, sizeof address, by_address);
}

size_t asked_keys(const JsonAsked *asked, const json_t *object, const char **keys, size_t most) {
    size_t count = 0;
    for (size_t index = 0; index < asked->question_count && count < most; index++) {
        const Question *question = &asked->questions[index];
        if (question->object == object && text_find(question->key, keys, count) < 0) { keys[count++] = question->key; }
    }
    return count;
}
