#include "audio/music.h"

void sequencer_step(Sequencer *sequencer, int intensity, Mixer *mixer) {
    const MusicPiece *piece = sequencer->piece;
    if (!piece) { return; }
    sequencer->bar += (double)(BLOCK_SECONDS / piece->bar_seconds);
    for (; sequencer->next_note < piece->note_count; sequencer->next_note++) {
        const Note *note = &piece->notes[sequencer->next_note];
        if ((double)note->start > sequencer->bar) { break; }
        if (intensity < note->from || intensity > note->until) { continue; }
        mixer_play(mixer, BUS_MUSIC, note->instrument,
                   (Playing){.gain = note->gain,
                             .pan = note->pan,
                             .semitones = note->semitones,
                             .length = note->length * piece->bar_seconds});
    }
    if (sequencer->bar >= piece->bars) {
        sequencer->bar -= piece->bars;
        sequencer->next_note = 0;
    }
}
