#include "web/caller.h"

#include "core/text.h"

enum { ADDRESS_BITS = 128, V4_BITS = 32 };

/* Also as "[::1]", "[::1]:80" or "10.0.0.1:80". */
static bool read_address(const char *text, IpAddress *address) {
    HostName host;
    return ip_parse(text, address) ||
           (!host_name_read(&text, &host) && (!*text || *text == ':') && ip_parse(host.text, address));
}

static bool read_range(char *text, ProxyRange *range) {
    char *slash = strchr(text, '/');
    if (slash) { *slash = '\0'; }
    if (!read_address(text, &range->address)) { return false; }
    int64_t width = ip_is_v4(range->address) ? V4_BITS : ADDRESS_BITS, bits = width;
    if (slash && (!text_to_integer(slash + 1, &bits) || bits < 1 || bits > width)) { return false; }
    range->bits = (int)(ADDRESS_BITS - width + bits);
    return true;
}

bool trusted_proxies_add(TrustedProxies *proxies, const char *text, Error *error) {
    Line plain = address_text_tidy(text);
    HeaderItem item;
    for (const char *list = plain.text; header_next_item(&list, &item); proxies->count++) {
        if (proxies->count == TRUSTED_PROXIES_MAX) {
            return error_set(error, "there may be at most %d", TRUSTED_PROXIES_MAX);
        }
        if (!read_range(line_of("%s", item.text).text, &proxies->ranges[proxies->count])) {
            return error_set(error, "\"%s\" is neither an address nor a range such as 10.0.0.0/8", item.text);
        }
    }
    return true;
}

static bool range_includes(const ProxyRange *range, IpAddress address) {
    for (int bit = 0; bit < range->bits; bit++) {
        if ((range->address.bytes[bit / 8] ^ address.bytes[bit / 8]) & 0x80 >> bit % 8) { return false; }
    }
    return true;
}

bool trusted_proxies_include(const TrustedProxies *proxies, IpAddress address) {
    for (int index = 0; index < proxies->count; index++) {
        if (range_includes(&proxies->ranges[index], address)) { return true; }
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
            if (!read_address(item.text, &listed)) {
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
