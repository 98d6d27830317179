/* Which rules this build plays by. Raise it whenever equal commands can give a different fight. */
#pragma once

enum { RULES_VERSION = 1 };
