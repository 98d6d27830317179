/* Routers over UPnP: an Internet Gateway Device's port mappings, and its IPv6 firewall's pinholes. */
#include "core/text.h"
#include "platform/router.h"

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <stdlib.h>

enum { SEARCH_MILLIS = 1200, SEARCH_HOPS = 2, PINHOLE_ID_SIZE = 8 };

typedef struct {
    Router router;
    struct UPNPUrls urls;
    struct IGDdatas services;
    AddressText own;
    char pinholes[2][PINHOLE_ID_SIZE]; /* For UDP and TCP; empty for none. */
} UpnpRouter;

static Line decimal(int number) { return line_of("%d", number); }
static const char *protocol_of(const PortMapping *mapping) { return mapping->is_tcp ? "TCP" : "UDP"; }

/* The device's own errors are positive, and the library's negative. */
static RouterAnswer answer_of(int result) {
    if (result == UPNPCOMMAND_SUCCESS) { return ROUTER_AGREED; }
    return result > 0 ? ROUTER_REFUSED : ROUTER_SILENT;
}

static RouterAnswer outer_address(Router *router, IpAddress *outer) {
    const UpnpRouter *upnp = (UpnpRouter *)router;
    AddressText text = {0};
    int result = UPNP_GetExternalIPAddress(upnp->urls.controlURL, upnp->services.first.servicetype, text.text);
    return result == UPNPCOMMAND_SUCCESS && !ip_parse(text.text, outer) ? ROUTER_REFUSED : answer_of(result);
}

static RouterAnswer map(Router *router, PortMapping *mapping, int seconds) {
    const UpnpRouter *upnp = (UpnpRouter *)router;
    return answer_of(UPNP_AddPortMapping(upnp->urls.controlURL, upnp->services.first.servicetype,
                                         decimal(mapping->outer).text, decimal(mapping->inner).text, upnp->own.text,
                                         "Riposte", protocol_of(mapping), NULL, decimal(seconds).text));
}

/* After a restart the port may be a neighbour's, and many routers let anyone remove any mapping. */
static void unmap(Router *router, PortMapping mapping) {
    const UpnpRouter *upnp = (UpnpRouter *)router;
    const char *url = upnp->urls.controlURL, *service = upnp->services.first.servicetype;
    Line outer = decimal(mapping.outer), holder = {0}, inner = {0};
    int result = UPNP_GetSpecificPortMappingEntry(url, service, outer.text, protocol_of(&mapping), NULL, holder.text,
                                                  inner.text, NULL, NULL, NULL);
    if (result == UPNPCOMMAND_SUCCESS && strcmp(holder.text, upnp->own.text) != 0) { return; }
    UPNP_DeletePortMapping(url, service, outer.text, protocol_of(&mapping), NULL);
}

static RouterAnswer own_address(Router *router, IpAddress *outer) {
    return ip_parse(((UpnpRouter *)router)->own.text, outer) ? ROUTER_AGREED : ROUTER_REFUSED;
}

/* Adding a pinhole that exists renews it. */
static RouterAnswer add_pinhole(Router *router, PortMapping *mapping, int seconds) {
    UpnpRouter *upnp = (UpnpRouter *)router;
    const char *url = upnp->urls.controlURL_6FC, *service = upnp->services.IPv6FC.servicetype;
    int has_firewall = 1, allows_pinholes = 1;
    mapping->outer = mapping->inner;
    if (UPNP_GetFirewallStatus(url, service, &has_firewall, &allows_pinholes) == UPNPCOMMAND_SUCCESS && !has_firewall) {
        return ROUTER_AGREED;
    }
    return answer_of(UPNP_AddPinhole(url, service, "empty", "0", upnp->own.text, decimal(mapping->inner).text,
                                     mapping->is_tcp ? "6" : "17", decimal(seconds).text,
                                     upnp->pinholes[mapping->is_tcp]));
}

static void remove_pinhole(Router *router, PortMapping mapping) {
    UpnpRouter *upnp = (UpnpRouter *)router;
    char *id = upnp->pinholes[mapping.is_tcp];
    if (id[0]) { UPNP_DeletePinhole(upnp->urls.controlURL_6FC, upnp->services.IPv6FC.servicetype, id); }
    id[0] = '\0';
}

static void destroy(Router *router) {
    FreeUPNPUrls(&((UpnpRouter *)router)->urls);
    free(router);
}

static const RouterMethods MAPPINGS = {outer_address, map, unmap, destroy};
static const RouterMethods PINHOLES = {own_address, add_pinhole, remove_pinhole, destroy};

/* It may turn out to be a device of another kind, with none of a router's services. */
static UpnpRouter *search(const RouterMethods *methods, bool over_ipv6) {
    static const char *const TYPES[] = {"urn:schemas-upnp-org:device:InternetGatewayDevice:1",
                                        "urn:schemas-upnp-org:device:InternetGatewayDevice:2", NULL};
    struct UPNPDev *devices =
        upnpDiscoverDevices(TYPES, SEARCH_MILLIS, NULL, "", UPNP_LOCAL_PORT_ANY, over_ipv6, SEARCH_HOPS, NULL, 1);
    UpnpRouter *upnp = allocate(1, sizeof *upnp);
    upnp->router.methods = methods;
#if MINIUPNPC_API_VERSION < 18
    UPNP_GetValidIGD(devices, &upnp->urls, &upnp->services, upnp->own.text, sizeof upnp->own.text);
#else
    UPNP_GetValidIGD(devices, &upnp->urls, &upnp->services, upnp->own.text, sizeof upnp->own.text, NULL, 0);
#endif
    freeUPNPDevlist(devices);
    return upnp;
}

static Router *keep_if(bool has_service, UpnpRouter *upnp) {
    if (has_service) { return &upnp->router; }
    destroy(&upnp->router);
    return NULL;
}

Router *upnp_router(void) {
    UpnpRouter *upnp = search(&MAPPINGS, false);
    const char *host = upnp->urls.controlURL ? strstr(upnp->urls.controlURL, "//") : NULL;
    if (host) { ip_parse(line_of("%.*s", (int)strcspn(host + 2, ":/"), host + 2).text, &upnp->router.address); }
    return keep_if(host && upnp->services.first.servicetype[0], upnp);
}

/* Over IPv6, since a router opens only the address that asks. */
Router *upnp_firewall(IpAddress own) {
    UpnpRouter *upnp = search(&PINHOLES, true);
    upnp->own = ip_format(own);
    return keep_if(upnp->urls.controlURL_6FC && upnp->services.IPv6FC.servicetype[0], upnp);
}
