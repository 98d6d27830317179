/* A Router over NAT-PMP (RFC 6886). */
#include "platform/clock.h"
#include "platform/router.h"

#include <natpmp.h>
#include <stdlib.h>

/* The library would go on for two minutes. This allows three tries. */
static const Micros ANSWER_WAIT = 1000 * MICROS_PER_MILLI, POLLING_INTERVAL = 5 * MICROS_PER_MILLI;

static IpAddress ip_of_bytes(const void *four) {
    const uint8_t *bytes = four;
    return IP_V4(bytes[0], bytes[1], bytes[2], bytes[3]);
}

static RouterAnswer await_answer(natpmp_t *exchange, natpmpresp_t *response) {
    int result = NATPMP_TRYAGAIN;
    for (Micros until = clock_now() + ANSWER_WAIT; result == NATPMP_TRYAGAIN && clock_now() < until;) {
        clock_sleep_until(clock_now() + POLLING_INTERVAL);
        result = readnatpmpresponseorretry(exchange, response);
    }
    if (result == 0) { return ROUTER_AGREED; }
    bool refused = result == NATPMP_ERR_NOTAUTHORIZED || result == NATPMP_ERR_NETWORKFAILURE ||
                   result == NATPMP_ERR_OUTOFRESOURCES;
    return refused ? ROUTER_REFUSED : ROUTER_SILENT;
}

/* Asks for the mapping, or without one for the outer address. Each request has a socket of its own, so that a late
 * answer is never taken for the next one's. */
static RouterAnswer ask(const PortMapping *mapping, int seconds, natpmpresp_t *response) {
    natpmp_t exchange;
    int sent = initnatpmp(&exchange, 0, 0);
    if (sent == 0 && mapping) {
        int protocol = mapping->is_tcp ? NATPMP_PROTOCOL_TCP : NATPMP_PROTOCOL_UDP;
        sent = sendnewportmappingrequest(&exchange, protocol, mapping->inner, mapping->outer, (uint32_t)seconds);
    } else if (sent == 0) {
        sent = sendpublicaddressrequest(&exchange);
    }
    RouterAnswer answer = sent > 0 ? await_answer(&exchange, response) : ROUTER_SILENT;
    closenatpmp(&exchange);
    return answer;
}

static RouterAnswer outer_address(Router *router, IpAddress *outer) {
    (void)router;
    natpmpresp_t response = {0};
    RouterAnswer answer = ask(NULL, 0, &response);
    *outer = ip_of_bytes(&response.pnu.publicaddress.addr);
    return answer;
}

static RouterAnswer map(Router *router, PortMapping *mapping, int seconds) {
    (void)router;
    natpmpresp_t response = {0};
    RouterAnswer answer = ask(mapping, seconds, &response);
    if (answer != ROUTER_AGREED) { return answer; }
    mapping->outer = response.pnu.newportmapping.mappedpublicport;
    return mapping->outer && response.pnu.newportmapping.lifetime ? ROUTER_AGREED : ROUTER_REFUSED;
}

static void unmap(Router *router, PortMapping mapping) {
    (void)router;
    mapping.outer = 0;
    ask(&mapping, 0, &(natpmpresp_t){0});
}

static void destroy(Router *router) { free(router); }

static const RouterMethods METHODS = {outer_address, map, unmap, destroy};

Router *nat_pmp_router(void) {
    natpmp_t exchange;
    bool has_gateway = initnatpmp(&exchange, 0, 0) == 0;
    closenatpmp(&exchange);
    if (!has_gateway) { return NULL; }
    Router *router = allocate(1, sizeof *router);
    *router = (Router){&METHODS, ip_of_bytes(&exchange.gateway)};
    return router;
}
