#include "audio/reverb.h"

static const unsigned LENGTHS[REVERB_LINES] = {1123, 1447, 1801, 2179, 2557, 2953, 3389, 3907}; /* Primes. */
static const float FEEDBACK = 0.8F, BRIGHTNESS = 0.55F, WET = 0.3F;
static const float FLOOR = 1e-12F; /* Keeps a dying tail out of the denormal numbers, which are slow. */

void reverb_add(Reverb *reverb, const float in[BLOCK_SAMPLES], Stereo out[BLOCK_SAMPLES]) {
    float *dulled = reverb->dulled;
    for (int index = 0; index < BLOCK_SAMPLES; index++) {
        unsigned position = reverb->position++;
        float sum = 0;
        for (int line = 0; line < REVERB_LINES; line++) {
            dulled[line] +=
                BRIGHTNESS * (reverb->lines[line][(position - LENGTHS[line]) % REVERB_MEMORY] - dulled[line]);
            sum += dulled[line];
        }
        /* A Householder reflection: each line feeds all the others, and no energy is gained. */
        for (int line = 0; line < REVERB_LINES; line++) {
            reverb->lines[line][position % REVERB_MEMORY] =
                in[index] + FLOOR + FEEDBACK * (dulled[line] - sum * 2 / REVERB_LINES);
        }
        out[index].left += WET * (dulled[0] - dulled[2] + dulled[4] - dulled[6]);
        out[index].right += WET * (dulled[1] - dulled[3] + dulled[5] - dulled[7]);
    }
}
