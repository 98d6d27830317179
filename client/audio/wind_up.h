/* The sound that announces an enemy's action. */
#pragma once

#include "audio/mixer.h"
#include "sync/frame.h"

/* Plays the sound named "ENEMY/ACTION". Without one, an attack gets a call of three notes that no other attack of
 * that enemy has, bright and rising for gold, rough and falling for red, and a swell that ends as it lands. */
void wind_up_play(Mixer *mixer, const Bank *bank, const Content *content, const Cue *cue, Playing playing);
