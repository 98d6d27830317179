#include "link/address_text.h"

#include "platform/name_lookup.h"

#include <stdio.h>
#include <stdlib.h>

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "ABCDEFabcdef"
#define NAME_LETTERS DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz.-_"

Line address_text_tidy(const char *text) {
    static const struct {
        const char *typed;
        char meant;
    } LOOK_ALIKES[] = {{"\u3002", '.'}, {"\uff61", '.'}, {"\u2010", '-'}, {"\u2011", '-'}, {"\u2013", '-'}};
    Line out = text_tidy(text);
    for (size_t index = 0; index < COUNT_OF(LOOK_ALIKES); index++) {
        const char *typed = LOOK_ALIKES[index].typed;
        for (char *at; (at = strstr(out.text, typed));) {
            *at = LOOK_ALIKES[index].meant;
            memmove(at + 1, at + strlen(typed), strlen(at + strlen(typed)) + 1);
        }
    }
    return out;
}

static bool take_text(const char *from, size_t length, HostName *host) {
    if (length >= sizeof host->text) { return false; }
    memcpy(host->text, from, length);
    host->text[length] = '\0';
    return true;
}

/* A link-local address keeps its "%interface". */
static const char *read_v6(const char *from, size_t length, HostName *host) {
    const char *zone = memchr(from, '%', length);
    size_t zone_length = zone ? (size_t)(from + length - zone) : 0;
    IpAddress ip;
    if (!take_text(from, length - zone_length, host) || !ip_parse(host->text, &ip) ||
        (zone && (zone_length > 32 || strspn(zone + 1, NAME_LETTERS) != zone_length - 1))) {
        return "that is not an IPv6 address";
    }
    snprintf(host->text, sizeof host->text, "%s%.*s", ip_format(ip).text, (int)zone_length, zone ? zone : "");
    return NULL;
}

static const char *read_bare_v6(const char *from, size_t length, HostName *host) {
    const char *last_group = from + length;
    while (last_group[-1] != ':') { last_group--; }
    size_t digits = strspn(last_group, DIGITS);
    if (digits >= 4 && last_group + digits == from + length && last_group[-2] != ':') {
        return "put an IPv6 address in brackets, as in [::1]:7460";
    }
    return read_v6(from, length, host);
}

/* No name ends in a number, so what does was meant as an IPv4 address. */
static bool ends_in_number(const char *name) {
    size_t end = strlen(name) - (name[strlen(name) - 1] == '.'), start = end;
    while (start > 0 && name[start - 1] != '.') { start--; }
    const char *label = name + start;
    bool is_hex = label[0] == '0' && (label[1] == 'x' || label[1] == 'X');
    return end > start && (is_hex ? 2 + strspn(label + 2, HEX_DIGITS) : strspn(label, DIGITS)) == end - start;
}

static const char *standardise_v4(HostName *host) {
    IpAddress ip = IP_V4_ANY;
    const char *at = host->text;
    for (int part = 0; part < 4; part++) {
        size_t digits = strspn(at, DIGITS);
        unsigned long value = strtoul(at, NULL, 10);
        at += digits;
        bool goes_on = part < 3 ? *at == '.' : at[*at == '.'] == '\0';
        if (digits == 0 || value > UINT8_MAX || !goes_on) { return "an IPv4 address is four numbers from 0 to 255"; }
        ip.bytes[12 + part] = (uint8_t)value;
        at += part < 3;
    }
    text_copy(host->text, sizeof host->text, ip_format(ip).text);
    return NULL;
}

const char *host_name_read(const char **at, HostName *host) {
    const char *from = *at;
    if (*from == '[') {
        size_t length = strcspn(++from, "]");
        *at = from + length + (from[length] == ']');
        return from[length] == ']' ? read_v6(from, length, host) : "the closing bracket is missing";
    }
    size_t length = strspn(from, HEX_DIGITS ":.");
    const char *colon = memchr(from, ':', length);
    if (colon && memchr(colon + 1, ':', (size_t)(from + length - colon - 1))) {
        length += from[length] == '%' ? 1 + strspn(from + length + 1, NAME_LETTERS) : 0;
        *at = from + length;
        return read_bare_v6(from, length, host);
    }
    length = strspn(from, NAME_LETTERS);
    *at = from + length;
    if ((unsigned char)**at > 127) { return "a host name has only the letters a to z, digits, dots and hyphens"; }
    if (length == 0) { return "it must start with a host name or an address"; }
    if (!take_text(from, length, host)) { return "the host name is too long"; }
    return ends_in_number(host->text) ? standardise_v4(host) : NULL;
}

const char *port_read(const char **at, uint16_t least, uint16_t *port) {
    size_t digits = strspn(*at, DIGITS);
    unsigned long value = strtoul(*at, NULL, 10);
    *at += digits;
    bool goes_on = **at && strchr(NAME_LETTERS ",", **at);
    if (digits == 0 || goes_on || value < least || value > UINT16_MAX) {
        return least ? "the port must be a number from 1 to 65535" : "the port must be a number from 0 to 65535";
    }
    *port = (uint16_t)value;
    return NULL;
}

static bool resolve(const char *text, bool has_port, uint16_t port, Address *out, Error *error) {
    Line plain = address_text_tidy(text);
    const char *at = plain.text;
    HostName host;
    const char *problem = host_name_read(&at, &host);
    if (!problem && has_port) { problem = *at++ == ':' ? port_read(&at, 0, &port) : "the form is ADDRESS:PORT"; }
    if (!problem && *at) { problem = *at == ':' && !has_port ? "it takes no port" : "something follows its end"; }
    if (problem) { return error_set(error, "\"%s\" is not an address: %s", text, problem); }
    return name_resolve(host.text, port, out, error);
}

bool address_resolve(const char *host, uint16_t port, Address *out, Error *error) {
    /* With no port to confuse, any IPv6 address may come without its brackets. */
    *out = (Address){.port = port};
    return ip_parse(host, &out->host) || resolve(host, false, port, out, error);
}

bool address_resolve_with_port(const char *text, Address *out, Error *error) {
    return resolve(text, true, 0, out, error);
}
