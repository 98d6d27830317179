/* The web game's files, held in memory so that no request leads to the disk. */
#pragma once

#include "platform/files.h"

#define SITE_INDEX "index.html"

typedef struct {
    char name[96];
    const char *type;
    bool is_immutable;    /* Its name carries a hash of its content. */
    char tag[17];         /* Differs whenever the content does. */
    Bytes plain, gzipped; /* Read the first by site_plain_form. The second may be empty. */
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

/* Kept from its first use until site_free. Only the thread that answers requests may call it. */
Bytes site_plain_form(const Site *site, const SiteFile *file);
