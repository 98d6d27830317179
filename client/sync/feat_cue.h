/* A feat of team play is told as a CUE_STAGE with the feat's name. */
#pragma once

#include "sync/frame.h"

#include <string.h>

static inline bool cue_is_feat(const Cue *cue, Feat feat) {
    return cue->kind == CUE_STAGE && strcmp(cue->event, FEAT_NAMES[feat]) == 0;
}
