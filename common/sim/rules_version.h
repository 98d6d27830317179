/* Which rules this build plays by. Raise it whenever equal commands can give a different fight, and
 * whenever hashed state gains, loses or moves a member. A replay is run again only under its own number. */
#pragma once

enum { RULES_VERSION = 1 };
