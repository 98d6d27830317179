/* Small things that every layer uses. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)
#define PRINTF_LIKE(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))

enum { EXIT_JOB_FAILED = 1, EXIT_WRONG_USAGE = 2 };

/* Zeroed memory for `count` items, released with free(). Ends the program when there is none. */
__attribute__((returns_nonnull, malloc)) void *allocate(size_t count, size_t size);

/* Resizes to `count` items, like realloc. Ends the program when there is no memory. */
__attribute__((returns_nonnull)) void *reallocate(void *items, size_t count, size_t size);

/* For a list of `count` items, which doubles when it is full. */
static inline void *reallocate_for_one_more(void *items, int count, size_t size) {
    return (count & (count - 1)) == 0 ? reallocate(items, 2 * (size_t)count + 1, size) : items;
}
