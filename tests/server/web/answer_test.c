/* From a request's bytes to its answer's, with no socket. */
#include "core/random.h"
#include "support/test.h"
#include "web/answer.h"

#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

#define SCRIPT "page.0123456789ab.js"
#define GZIP_START "\x1f\x8b\x08"
#define UPGRADE                                                                                                        \
    "GET /play HTTP/1.1\r\nConnection: keep-alive, Upgrade\r\nUpgrade: WebSocket\r\nSec-WebSocket-Version: 13\r\n"     \
    "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"

static Site site;
static Invite public_url;
static Path head, answer;

static void write_gzip(const Path *folder, const char *name, const void *data, size_t size) {
    gzFile packed = gzopen(path_format("%s/%s.gz", folder->text, name).text, "wb");
    gzwrite(packed, data, (unsigned)size);
    gzclose(packed);
}

static int set_up(void **state) {
    (void)state;
    Path folder = scratch_folder(), secret = scratch_file(&folder, "server-key.json", "secret");
    scratch_file(&folder, "index.html", "the page");
    scratch_file(&folder, SCRIPT, "plain script");
    write_gzip(&folder, SCRIPT, "plain script", strlen("plain script"));
    write_gzip(&folder, "index.html", "an older page", strlen("an older page"));
    scratch_file(&folder, "notes.txt", "secret");
    scratch_file(&folder, "inner/" SCRIPT, "secret");
    assert_int_equal(symlink(secret.text, path_format("%s/link.0123456789ab.txt", folder.text).text), 0);
    return site_load(&site, folder.text, &(Error){0}) ? 0 : -1;
}

static int tear_down(void **state) {
    (void)state;
    site_free(&site);
    return 0;
}

/* `text` lacks the last empty line. */
static bool parse(const char *text, HttpRequest *request) {
    head = path_format("%s\r\n", text);
    size_t size = request_head_size(head.text, strlen(head.text));
    assert_int_equal(size, strlen(head.text));
    return request_parse(head.text, size, request);
}

static HttpStatus ask_of(const Site *files, const char *text) {
    HttpRequest request;
    assert_true(parse(text, &request));
    struct evbuffer *out = evbuffer_new();
    AnswerSources sources = {files, &public_url, {2, "1.0", "\"Night\" <b>", 3, 7}};
    HttpStatus status = answer_request(&request, &sources, out);
    answer = (Path){""};
    evbuffer_remove(out, answer.text, sizeof answer.text - 1);
    evbuffer_free(out);
    return status;
}

static HttpStatus ask(const char *text) { return ask_of(&site, text); }
static HttpStatus get(const char *path) { return ask(path_format("GET %s HTTP/1.1\r\n", path).text); }
static const char *body(void) { return strstr(answer.text, "\r\n\r\n") + 4; }

TEST(the_page_is_at_the_root_and_at_every_code) {
    static const char *const PATHS[] = {"/", "/?from=chat", "/ABCDEFGH23", "/abcdefgh23?x=/y", "/index.html"};
    for (size_t index = 0; index < COUNT_OF(PATHS); index++) {
        assert_int_equal(get(PATHS[index]), HTTP_FINE);
        assert_string_equal(body(), "the page");
        assert_contains(answer.text, "Cache-Control: no-cache\r\n");
    }
    assert_int_equal(get("/ABCDEFGH23/"), HTTP_MOVED);
    assert_int_equal(get("/ABCDEFGH23)."), HTTP_MOVED);
    assert_contains(answer.text, "Location: /ABCDEFGH23\r\n");
    assert_int_equal(ask_of(&(Site){0}, "GET /ABCDEFGH23 HTTP/1.1\r\n"), HTTP_UNAVAILABLE);
}

TEST(only_the_games_own_files_can_be_fetched) {
    static const char *const PATHS[] = {"/server-key.json", "/notes.txt",   "/link.0123456789ab.txt",
                                        "/inner/" SCRIPT,   "/../" SCRIPT,  "/%2e%2e/server-key.json",
                                        "//etc/passwd",     "/" SCRIPT "/", "/" SCRIPT ".gz",
                                        "/metrics",         "/ABCDEFGH2",   "/ABCDEFGH23/" SCRIPT};
    for (size_t index = 0; index < COUNT_OF(PATHS); index++) { assert_int_equal(get(PATHS[index]), HTTP_MISSING); }
    assert_int_equal(ask("DELETE /" SCRIPT " HTTP/1.1\r\n"), HTTP_WRONG_METHOD);
}

TEST(a_file_is_compressed_for_those_who_take_that_and_can_be_kept) {
    static const char *const CASES[][2] = {{"br, GZIP", GZIP_START},
                                           {"gzip;q=0.5", GZIP_START},
                                           {"gzip; q=0.0, br", "plain script"},
                                           {"identity", "plain script"}};
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        ask(path_format("GET /" SCRIPT " HTTP/1.1\r\naccept-encoding: %s\r\n", CASES[index][0]).text);
        assert_string_equal(body(), CASES[index][1]);
        assert_int_equal(strstr(answer.text, "Content-Encoding: gzip") != NULL, index < 2);
        assert_contains(answer.text, "immutable");
        assert_contains(answer.text, "Vary: Accept-Encoding");
    }
    ask("HEAD / HTTP/1.1\r\n");
    assert_contains(answer.text, "Content-Length: 8\r\n");
    assert_string_equal(body(), "");
    const char *tag = strstr(answer.text, "ETag: ") + 6;
    Path known = path_format("If-None-Match: %.*s", (int)strcspn(tag, "\r"), tag);
    assert_int_equal(ask(path_format("GET / HTTP/1.1\r\n%s\r\n", known.text).text), HTTP_UNCHANGED);
    assert_string_equal(body(), "");
    assert_int_equal(ask(path_format("GET /" SCRIPT " HTTP/1.1\r\n%s\r\n", known.text).text), HTTP_FINE);
}

TEST(a_plain_form_is_held_only_once_it_is_asked_for) {
    Path folder = scratch_folder();
    scratch_file(&folder, "index.html", "the page");
    write_gzip(&folder, "index.html", "the page", strlen("the page"));
    Site small = {0};
    assert_true(site_load(&small, folder.text, &(Error){0}));
    assert_int_equal(ask_of(&small, "GET / HTTP/1.1\r\nAccept-Encoding: gzip\r\n"), HTTP_FINE);
    assert_null(small.files[0].plain.data);
    for (int time = 0; time < 2; time++) {
        assert_int_equal(ask_of(&small, "GET / HTTP/1.1\r\n"), HTTP_FINE);
        assert_string_equal(body(), "the page");
    }
    site_free(&small);
}

TEST(a_compressed_form_will_do_alone_unless_it_is_damaged) {
    Path folder = scratch_folder(), path = path_format("%s/" SCRIPT ".gz", folder.text);
    scratch_file(&folder, "index.html", "the page");
    gzFile packed = gzopen(path.text, "wb");
    gzputs(packed, "the script");
    gzclose(packed);
    Site small = {0};
    Error error;
    assert_true(site_load(&small, folder.text, &error));
    assert_int_equal(ask_of(&small, "GET /" SCRIPT " HTTP/1.1\r\n"), HTTP_FINE);
    assert_string_equal(body(), "the script");
    site_free(&small);
    for (off_t size = 24; size >= 0; size -= 3) {
        assert_int_equal(truncate(path.text, size), 0);
        assert_false(site_load(&small, folder.text, &error));
        assert_contains(error.text, SCRIPT ".gz: is damaged");
    }
}

TEST(the_status_holds_a_name_and_counts_alone) {
    get("/status.json");
    assert_string_equal(
        body(), "{\"name\":\"\\\"Night\\\" <b>\",\"version\":\"1.0\",\"protocol\":2,\"rooms\":3,\"players\":7}\n");
}

TEST(a_malformed_request_or_one_with_a_body_is_not_read) {
    static const char *const HEADS[] = {"GET /\r\n",
                                        "GET http://other/ HTTP/1.1\r\n",
                                        "GET / HTTP/2.0\r\n",
                                        "GET / HTTP/1.1\r\nHost : a\r\n",
                                        "GET / HTTP/1.1\r\nHost: a\r\n folded\r\n",
                                        "GET / HTTP/1.1\r\nHost: a\rOrigin: b\r\n",
                                        "GET / HTTP/1.1\r\nContent-Length: 5\r\n",
                                        "GET / HTTP/1.1\r\nContent-Length: 5\r\nContent-Length: 0\r\n",
                                        "GET / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n"};
    HttpRequest request;
    for (size_t index = 0; index < COUNT_OF(HEADS); index++) { assert_false(parse(HEADS[index], &request)); }
    Path many = path_format("GET / HTTP/1.1\r\n");
    for (int count = 0; count <= REQUEST_HEADERS_MAX + 1; count++) {
        assert_int_equal(parse(many.text, &request), count <= REQUEST_HEADERS_MAX);
        many = path_format("%sA: b\r\n", many.text);
    }
}

TEST(the_web_socket_opens_as_the_standard_shows) {
    assert_int_equal(ask(UPGRADE), HTTP_SWITCHING);
    assert_contains(answer.text, "Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n");
    assert_int_equal(get("/play"), HTTP_NEEDS_UPGRADE);
}

TEST(only_the_servers_own_pages_may_play) {
    static const struct {
        const char *public_url, *host, *origin;
        bool may;
    } CASES[] = {
        {"", "box:7460", "http://box:7460", true},
        {"", "Play.Example.org", "https://play.example.org", true},
        {"", "[::1]:7460", "http://[::1]:7460", true},
        {"", "box:7460", "http://box:8000", false},
        {"", "box:7460", "http://other.example", false},
        {"", "box:7460", "http://box:7460.other.example", false},
        {"", "box:7460", "null", false},
        {"", "box:7460", "", false},
        {"https://play.example.org", "127.0.0.1:7460", "https://play.example.org", true},
        {"https://play.example.org", "192.168.1.5:7460", "http://192.168.1.5:7460", true},
        {"https://play.example.org", "box.local:7460", "http://box.local:7460", true},
        {"https://play.example.org", "play.example.org", "http://play.example.org", false},
        {"https://play.example.org", "rebound.example:7460", "http://rebound.example:7460", false},
    };
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        invite_parse_site(CASES[index].public_url, &public_url);
        Path text = path_format(UPGRADE "Host: %s\r\nOrigin: %s\r\n", CASES[index].host, CASES[index].origin);
        assert_int_equal(ask(text.text), CASES[index].may ? HTTP_SWITCHING : HTTP_FORBIDDEN);
        public_url = (Invite){0};
    }
}

TEST(with_a_public_url_no_other_sites_name_reaches_the_boards) {
    static const char *const HOSTS[] = {"rebound.example:7460", "Play.example.org:7460", "server:7460", "10.0.0.5"};
    invite_parse_site("https://play.example.org", &public_url);
    for (size_t index = 0; index < COUNT_OF(HOSTS); index++) {
        HttpStatus status = ask(path_format("GET /boards HTTP/1.1\r\nHost: %s\r\n", HOSTS[index]).text);
        assert_int_equal(status == HTTP_FORBIDDEN, index == 0);
    }
    public_url = (Invite){0};
}

TEST(a_forwarding_header_counts_only_from_a_trusted_proxy) {
    static const char *const CASES[][4] = {
        /* Trusted, peer, header, caller. */
        {"", "127.0.0.1", "203.0.113.7", "127.0.0.1"},
        {"10.0.0.1", "10.0.0.2", "203.0.113.7", "10.0.0.2"},
        {"10.0.0.1", "10.0.0.1", "203.0.113.7", "203.0.113.7"},
        {"10.0.0.1", "10.0.0.1", "198.51.100.1, 203.0.113.7", "203.0.113.7"},
        {"10.0.0.1", "10.0.0.1", "198.51.100.1\r\nx-forwarded-for: 203.0.113.7:4000", "203.0.113.7"},
        {"::1, 172.16.0.0/12", "::1", "198.51.100.1, 2001:db8::7, 172.31.0.9", "2001:db8::7"},
        {"172.16.0.0/12", "172.32.0.1", "203.0.113.7", "172.32.0.1"},
        {"10.0.0.0/8", "10.0.0.1", "10.0.0.9", "10.0.0.9"},
        {"10.0.0.1", "10.0.0.1", "198.51.100.1, unknown", "10.0.0.1"},
    };
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        TrustedProxies proxies = {0};
        HttpRequest request;
        IpAddress peer = IP_ANY;
        assert_true(trusted_proxies_add(&proxies, CASES[index][0], &(Error){0}) && ip_parse(CASES[index][1], &peer));
        assert_true(parse(path_format("GET / HTTP/1.1\r\nX-Forwarded-For: %s\r\n", CASES[index][2]).text, &request));
        assert_string_equal(ip_format(caller_address(&request, peer, &proxies)).text, CASES[index][3]);
    }
    static const char *const BAD[] = {"proxy", "10.0.0.0/33", "0.0.0.0/0", "10.0.0.1,,", "10.1"};
    for (size_t index = 0; index < COUNT_OF(BAD); index++) {
        assert_false(trusted_proxies_add(&(TrustedProxies){0}, BAD[index], &(Error){0}));
    }
}

TEST(a_compressed_form_that_is_out_of_date_is_not_served) {
    ask("GET / HTTP/1.1\r\nAccept-Encoding: gzip\r\n");
    assert_string_equal(body(), "the page");
}

TEST(a_large_file_is_served_from_the_disk_after_it_is_removed_and_refused_once_it_is_cut_short) {
    static char text[100 << 10];
    Random random = random_stream(1, 0);
    for (size_t at = 0; at < sizeof text; at++) { text[at] = (char)('a' + random_below(&random, 26)); }
    for (int is_cut = 0; is_cut <= 1; is_cut++) {
        Path folder = scratch_folder(), path = path_format("%s/" SCRIPT ".gz", folder.text);
        scratch_file(&folder, "index.html", "the page");
        write_gzip(&folder, SCRIPT, text, sizeof text);
        Site large = {0};
        assert_true(site_load(&large, folder.text, &(Error){0}));
        assert_null(site_find(&large, SCRIPT)->gzipped.data);
        assert_int_equal(is_cut ? truncate(path.text, 10) : unlink(path.text), 0);
        assert_int_equal(ask_of(&large, "GET /" SCRIPT " HTTP/1.1\r\n"), is_cut ? HTTP_FAILED : HTTP_FINE);
        if (!is_cut) {
            assert_memory_equal(body(), text, 1000);
            ask_of(&large, "GET /" SCRIPT " HTTP/1.1\r\nAccept-Encoding: gzip\r\n");
            assert_string_equal(body(), GZIP_START);
        }
        site_free(&large);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_page_is_at_the_root_and_at_every_code),
        cmocka_unit_test(only_the_games_own_files_can_be_fetched),
        cmocka_unit_test(a_file_is_compressed_for_those_who_take_that_and_can_be_kept),
        cmocka_unit_test(a_plain_form_is_held_only_once_it_is_asked_for),
        cmocka_unit_test(a_compressed_form_will_do_alone_unless_it_is_damaged),
        cmocka_unit_test(the_status_holds_a_name_and_counts_alone),
        cmocka_unit_test(a_malformed_request_or_one_with_a_body_is_not_read),
        cmocka_unit_test(the_web_socket_opens_as_the_standard_shows),
        cmocka_unit_test(only_the_servers_own_pages_may_play),
        cmocka_unit_test(with_a_public_url_no_other_sites_name_reaches_the_boards),
        cmocka_unit_test(a_forwarding_header_counts_only_from_a_trusted_proxy),
        cmocka_unit_test(a_compressed_form_that_is_out_of_date_is_not_served),
        cmocka_unit_test(a_large_file_is_served_from_the_disk_after_it_is_removed_and_refused_once_it_is_cut_short),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
