/* The web game's files, all opened at the start, so that no request leads to a path on the disk. */
#pragma once

#include "platform/files.h"

struct evbuffer;

#define SITE_INDEX "index.html"

typedef struct {
    char name[96];
    const char *type;
    bool is_immutable;    /* Its name carries a hash of its content. */
    char tag[17];         /* Differs whenever the content does. */
    Bytes plain, gzipped; /* Read by site_add_plain and site_add_gzipped. The second may be empty. */
    int descriptor;       /* Of a large gzipped form, which is left in its file; or -1. */
} SiteFile;

/* Zero is one without files. */
typedef struct {
    SiteFile *files;
    size_t count;
} Site;

/* Where the web game lies, built or installed. */
Path site_folder(void);

/* Takes index.html, version.txt and each NAME.HASH.TYPE, with the .gz beside it or from that alone, and nothing else
 * that may lie there. On failure, or without an index, the site stays empty. */
bool site_load(Site *site, const char *folder, Error *error);
void site_free(Site *site);

/* The name of STEM.HASH.TYPE, or NULL. */
const char *site_name_of(const Site *site, const char *stem);

/* NULL if there is none. */
const SiteFile *site_find(const Site *site, const char *name);

/* Each is false if the file can no longer be read. A plain form is kept from its first use until site_free, so only
 * the thread that answers requests may ask for one. */
bool site_add_gzipped(const SiteFile *file, struct evbuffer *out);
bool site_add_plain(const Site *site, const SiteFile *file, struct evbuffer *out);
