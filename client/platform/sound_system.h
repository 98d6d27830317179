/* What a system needs before SDL opens its sound device. */
#pragma once

void sound_system_prepare(void);
