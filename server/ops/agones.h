/* The REST SDK of the Agones sidecar: ready, health, the "rooms" counter, and shutdown.
 * An allocation counts a room and adds its code to the "codes" list; the server reserves each code that it finds
 * there, and takes both back when the room ends. It enters rooms that players made themselves in the same way. */
#pragma once

#include "ops/monitor.h"

typedef struct Agones Agones;

/* Call these two while the worker is not running. The sidecar need not be up. */
Agones *agones_create(Worker *worker, const Monitor *monitor, uint16_t port);
void agones_destroy(Agones *agones);

RoomWatch agones_room_watch(Agones *agones);

/* Labels the server, so that allocations pass it by. It then never calls itself ready again. */
void agones_start_draining(Agones *agones);

/* On the worker: asks for shutdown, and quits the worker at the answer or after a moment without one. */
void agones_shut_down(Agones *agones);
