/* Which rules this build plays by. Raise it whenever equal commands can give a different fight, and
 * whenever hashed state gains, loses or moves a member. A replay is run again only under its own number,
 * or under FORMAT_1_RULES. */
#pragma once

enum {
    RULES_VERSION = 2,
    /* Content files of version 1 switch off all that has been added since, and a replay carries its content. */
    FORMAT_1_RULES = 1,
    FORMAT_1_PAST_TICKS = 45,
};
