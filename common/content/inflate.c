#include "content/inflate.h"

#define ZLIB_CONST
#include <zlib.h>

bool inflate_exactly(Bytes packed, Bytes out) {
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
    z_stream stream = {
        .next_in = packed.data, .avail_in = (uInt)packed.size, .next_out = out.data, .avail_out = (uInt)out.size};
    bool ok = inflateInit2(&stream, ZLIB_OR_GZIP) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    return ok && stream.avail_out == 0;
}
