#include "audio/music.h"

void sequencer_step(Sequencer *sequencer, int intensity, Mixer *mixer) {
    const MusicPiece *piece = sequencer->piece;
    if (!piece) { return; }
    float bar_seconds = piece_bar_seconds(piece, intensity), lift = intensity == INTENSITY_MAX ? piece->lift : 0;
    sequencer->bar += (double)(BLOCK_SECONDS / bar_seconds);
    for (; sequencer->next_note < piece->note_count; sequencer->next_note++) {
        const Note *note = &piece->notes[sequencer->next_note];
        if ((double)note->start > sequencer->bar) { break; }
        if (intensity < note->from || intensity > note->until) { continue; }
        mixer_play(mixer, BUS_MUSIC, note->instrument,
                   (Playing){.gain = note->gain,
                             .pan = note->pan,
                             .semitones = note->semitones + (note->is_pitched ? lift : 0),
                             .length = note->length * bar_seconds});
    }
    if (sequencer->bar >= piece->bars) {
        sequencer->bar -= piece->bars;
        sequencer->next_note = 0;
    }
}
