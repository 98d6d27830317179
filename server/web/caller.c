#include "web/caller.h"

#include "core/text.h"

bool trusted_proxies_add(TrustedProxies *proxies, const char *text, Error *error) {
    Line plain = address_text_tidy(text);
    HeaderItem item;
    for (const char *list = plain.text; header_next_item(&list, &item); proxies->count++) {
        if (proxies->count == TRUSTED_PROXIES_MAX) {
            return error_set(error, "there may be at most %d", TRUSTED_PROXIES_MAX);
        }
        if (!address_range_parse(item.text, &proxies->ranges[proxies->count])) {
            return error_set(error, "\"%s\" is neither an address nor a range such as 10.0.0.0/8", item.text);
        }
    }
    return true;
}

bool trusted_proxies_include(const TrustedProxies *proxies, IpAddress address) {
    for (int index = 0; index < proxies->count; index++) {
        if (address_range_includes(proxies->ranges[index], address)) { return true; }
    }
    return false;
}

IpAddress caller_address(const HttpRequest *request, IpAddress peer, const TrustedProxies *proxies) {
    if (!trusted_proxies_include(proxies, peer)) { return peer; }
    /* Each proxy adds to the end, and the caller can write whatever comes before. */
    IpAddress caller = peer;
    bool is_first = true;
    for (const HttpHeader *header = request->headers; header < request->headers + request->header_count; header++) {
        if (!text_equals_ignoring_case(header->name, "X-Forwarded-For")) { continue; }
        HeaderItem item;
        for (const char *list = header->value; header_next_item(&list, &item); is_first = false) {
            IpAddress listed;
            if (!ip_parse_ignoring_port(item.text, &listed)) {
                caller = peer;
            } else if (is_first || !trusted_proxies_include(proxies, listed)) {
                caller = listed;
            }
        }
    }
    return caller;
}

static bool is_same_site(const Invite *a, const Invite *b) {
    return a->port == b->port && text_equals_ignoring_case(a->host, b->host);
}

static bool is_public_name(const char *host) {
    static const char *const LOCAL_ENDINGS[] = {".arpa", ".home", ".internal", ".lan", ".local", ".localhost"};
    const char *ending = strrchr(host, '.');
    return ending && !ip_parse(host, &(IpAddress){0}) && text_find(ending, LOCAL_ENDINGS, COUNT_OF(LOCAL_ENDINGS)) < 0;
}

bool caller_is_own_page(const HttpRequest *request, const Invite *public_url) {
    const char *origin = request_header(request, "Origin"), *host = request_header(request, "Host");
    if (!origin) { return true; }
    Invite page, called;
    if (!invite_parse_site(origin, &page)) { return false; }
    if (is_same_site(&page, public_url)) { return true; }
    return host && !(public_url->host[0] && is_public_name(page.host)) &&
           invite_parse_site(line_of("%s://%s", invite_is_secure(&page) ? "https" : "http", host).text, &called) &&
           is_same_site(&page, &called);
}

bool caller_names_this_server(const HttpRequest *request, const Invite *public_url) {
    const char *host = request_header(request, "Host");
    Invite called;
    return !host || !public_url->host[0] ||
           (invite_parse_site(line_of("http://%s", host).text, &called) &&
            (!is_public_name(called.host) || text_equals_ignoring_case(called.host, public_url->host)));
}
