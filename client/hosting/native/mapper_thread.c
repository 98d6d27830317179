#include "hosting/native/mapper_thread.h"

#include "platform/clock.h"
#include "platform/thread.h"
#include "protocol/lan_locator.h"

#include <stdatomic.h>
#include <stdlib.h>

static const Micros NAP = 20 * MICROS_PER_MILLI, LOOP_BACK_WAIT = 300 * MICROS_PER_MILLI;
static const Micros EXIT_WAIT = 5 * MICROS_PER_SECOND;

struct MapperThread {
    uint16_t port;
    Fingerprint key;
    int turn;
    atomic_bool stopping;
    Mutex *mutex;
    OuterPorts ports;
};

/* They take turns, or a room that has just closed would remove the mappings of the next. */
static int threads_started;
static atomic_int threads_ended;

static bool own_address(void *context, bool is_v6, IpAddress *own) {
    (void)context;
    return lan_outward_host(is_v6, own);
}

static Router *find_router(void *context, MappingProtocol protocol, IpAddress own) {
    const MapperThread *thread = context;
    if (thread->stopping) { return NULL; }
    if (protocol == BY_NAT_PMP) { return nat_pmp_router(); }
    return protocol == BY_UPNP ? upnp_router() : upnp_firewall(own);
}

static bool loops_back(void *context, Address outer) {
    const MapperThread *thread = context;
    return lan_locator_reaches(outer, thread->key, LOOP_BACK_WAIT);
}

static void run(void *context) {
    MapperThread *thread = context;
    while (threads_ended < thread->turn) { clock_sleep_until(clock_now() + NAP); }
    PortMapper *mapper = port_mapper_create((HomeNetwork){thread, own_address, find_router, loops_back}, thread->port);
    while (!thread->stopping) {
        Micros due = port_mapper_step(mapper, clock_now());
        mutex_lock(thread->mutex);
        thread->ports = port_mapper_ports(mapper);
        mutex_unlock(thread->mutex);
        clock_sleep_until(MIN(due, clock_now() + NAP));
    }
    port_mapper_destroy(mapper);
    mutex_destroy(thread->mutex);
    free(thread);
    threads_ended++;
}

static void await_removal(void) {
    for (Micros until = clock_now() + EXIT_WAIT; threads_ended < threads_started && clock_now() < until;) {
        clock_sleep_until(clock_now() + NAP);
    }
}

MapperThread *mapper_thread_start(uint16_t port, Fingerprint key) {
    if (threads_started == 0) { atexit(await_removal); }
    MapperThread *thread = allocate(1, sizeof *thread);
    *thread = (MapperThread){.port = port, .key = key, .turn = threads_started++, .mutex = mutex_create()};
    thread_detach(thread_start(run, thread));
    return thread;
}

OuterPorts mapper_thread_ports(MapperThread *thread) {
    mutex_lock(thread->mutex);
    OuterPorts ports = thread->ports;
    mutex_unlock(thread->mutex);
    return ports;
}

void mapper_thread_stop(MapperThread *thread) { thread->stopping = true; }
