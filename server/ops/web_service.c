#include "ops/web_service.h"

#include "core/text.h"
#include "platform/log.h"
#include "platform/system.h"
#include "protocol/lan.h"

WebSettings web_settings_read(const Program *program, const WebArguments *arguments) {
    WebSettings settings = {.wish = arguments->address ? WEB_AT_ADDRESS : WEB_BESIDE_UDP};
    Error error;
    if (arguments->address && text_equals_ignoring_case(text_tidy(arguments->address).text, "off")) {
        settings.wish = WEB_OFF;
    } else if (arguments->address && !address_resolve_with_port(arguments->address, &settings.address, &error)) {
        options_reject(program, "--web takes ADDRESS:PORT or off: %s", error.text);
    }
    if (arguments->public_url && !text_is_blank(arguments->public_url) &&
        !invite_parse_site(arguments->public_url, &settings.public_url)) {
        options_reject(program, "--public-url takes http://HOST[:PORT] or https://HOST[:PORT], with no path, not '%s'",
                       arguments->public_url);
    }
    for (size_t index = 0; index < COUNT_OF(arguments->proxies) && arguments->proxies[index]; index++) {
        if (!trusted_proxies_add(&settings.proxies, arguments->proxies[index], &error)) {
            options_reject(program, "--trusted-proxy: %s", error.text);
        }
    }
    return settings;
}

static void describe_page(ServerAbout *about, const WebSettings *settings, Address page, uint16_t udp_port) {
    about->has_page = true;
    about->page_port = page.port == udp_port ? 0 : page.port;
    if (settings->public_url.host[0]) { about->public_url = invite_format(&settings->public_url); }
    Invite nearby = {.scheme = INVITE_HTTP, .port = page.port};
    IpAddress own = ip_is_any(page.host) ? lan_own_host((LanScope){.beyond_loopback = true}) : page.host;
    text_copy(nearby.host, sizeof nearby.host, ip_format(own).text);
    about->nearby_url = invite_format(&nearby);
}

void web_service_start(WebService *service, const WebSettings *settings, AddressCap per_address, int peers_max,
                       DatagramPort **port) {
    if (settings->wish == WEB_OFF) { return; }
    Error error;
    if (!site_load(&service->site, site_folder().text, &error)) {
        log_line(LOG_WARNING, "the web game is missing (%s), so browsers cannot play; 'scripts/build web' makes it",
                 error.text);
    }
    system_allow_many_files();
    service->boards = boards_site_create(&service->site, service->records_dir);
    WebConfig config = {.address = settings->wish == WEB_AT_ADDRESS ? settings->address : (*port)->address,
                        .site = &service->site,
                        .public_url = settings->public_url,
                        .proxies = settings->proxies,
                        .per_address = per_address,
                        .peers_max = peers_max,
                        .pages = boards_site_maker(service->boards)};
    service->server = web_server_start(&config, port, &error);
    if (!service->server) {
        log_line(LOG_WARNING, "%s; going on with UDP alone, so choose another with --web", error.text);
        return;
    }
    Address page = web_server_address(service->server);
    log_line(LOG_INFO, "web on TCP %s", address_format(page).text);
    if (service->site.count > 0) { describe_page(&service->about, settings, page, (*port)->address.port); }
}

void web_service_stop(WebService *service) {
    web_server_stop(service->server);
    boards_site_destroy(service->boards);
    site_free(&service->site);
    service->boards = NULL;
    service->server = NULL;
}

void web_service_announce(const WebService *service) {
    const ServerAbout *about = &service->about;
    const char *link = about->public_url.text[0] ? about->public_url.text : about->nearby_url.text;
    if (about->has_page) { log_line(LOG_INFO, "play at %s/", link); }
}
