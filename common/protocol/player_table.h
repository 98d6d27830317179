/* Every bit of a PlayerState. Like the struct, it changes only with RULES_VERSION. */
#pragma once

#include "protocol/wire_table.h"

extern const WireTable PLAYER_STATE_TABLE;
