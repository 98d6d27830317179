/* Which of this machine's addresses the world would see. */
#pragma once

#include "platform/ip_address.h"

/* The address that a datagram to `far` would leave from. False if there is no route. Sends nothing. */
bool own_address_towards(IpAddress far, IpAddress *own);
