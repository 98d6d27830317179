#pragma once

#include "platform/files.h"

/* Takes zlib's or gzip's framing. False unless the result fills `out` exactly. */
bool inflate_exactly(Bytes packed, Bytes out);
