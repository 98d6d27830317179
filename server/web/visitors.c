#include "web/visitors.h"

#include "link/origin_allowances.h"
#include "platform/clock.h"
#include "platform/log.h"
#include "platform/native/web_frames.h"
#include "platform/tcp.h"

#include <stdlib.h>

enum { ACCEPTS_AT_ONCE = 64 };

static const Rate REQUEST_RATE = {.interval = MICROS_PER_SECOND / REQUESTS_A_SECOND, .burst = REQUESTS_AT_ONCE};
static const Micros ACCEPT_PAUSE = 50 * MICROS_PER_MILLI, PAGE_CHECK_PERIOD = 2 * MICROS_PER_MILLI;

typedef enum {
    VISITOR_ASKING,
    VISITOR_AWAITS_PAGE,
    VISITOR_ANSWERED,
    VISITOR_LEAVING,
    VISITOR_UPGRADING,
    VISITOR_SENT_OFF
} VisitorState;

typedef struct {
    Visitors *all;
    int place, socket;
    Address peer, caller;
    VisitorState state;
    Micros deadline;
    struct event *ready;
    struct evbuffer *output;
    PendingRequest pending;
    size_t size; /* Of `input`. Nothing is read while an answer is going out. */
    char input[REQUEST_SIZE_MAX];
} Visitor;

struct Visitors {
    VisitorsConfig config;
    struct event *accepting;
    int count;
    Visitor *list[VISITORS_MAX];
    OriginAllowances requests;
    struct event *page_check;
    PageJob *job;
    Visitor *job_is_for; /* NULL once they have gone. */
    size_t page_bytes_held;
    bool has_noted_proxy, has_noted_foreign_page;
};

static struct timeval time_span(Micros span) {
    return (struct timeval){.tv_sec = (long)(span / MICROS_PER_SECOND), .tv_usec = (long)(span % MICROS_PER_SECOND)};
}

/* Returns its socket. */
static int forget(Visitor *visitor) {
    Visitors *all = visitor->all;
    int socket = visitor->socket;
    all->list[visitor->place] = all->list[--all->count];
    all->list[visitor->place]->place = visitor->place;
    if (all->job_is_for == visitor) { all->job_is_for = NULL; }
    event_free(visitor->ready);
    evbuffer_free(visitor->output);
    free(visitor);
    return socket;
}

static void dismiss(Visitor *visitor) { tcp_close(forget(visitor)); }

static bool is_limited(const Visitors *all, IpAddress address) {
    return address_cap_applies(all->config.per_address, origin_of_web_caller(address)) &&
           !trusted_proxies_include(&all->config.proxies, address);
}

static bool is_within_rate(Visitors *all, IpAddress address) {
    Micros now = clock_now();
    return !is_limited(all, address) ||
           allowance_take(origin_allowance(&all->requests, origin_of_web_caller(address), now), REQUEST_RATE, now);
}

/* Once each, since strangers can cause them. */
static void note_for_host(Visitor *visitor, const HttpRequest *request, HttpStatus status) {
    Visitors *all = visitor->all;
    if (status == HTTP_FORBIDDEN && !all->has_noted_foreign_page) {
        all->has_noted_foreign_page = true;
        log_line(LOG_WARNING, "refused a player from a page at %.80s; if that is yours, name it with --public-url",
                 request_header(request, "Origin"));
    }
    if (!all->has_noted_proxy && origin_of(visitor->peer.host).trusted && request_header(request, "X-Forwarded-For") &&
        !trusted_proxies_include(&all->config.proxies, visitor->peer.host)) {
        all->has_noted_proxy = true;
        log_line(LOG_WARNING, "ignoring X-Forwarded-For from %s; if that is your proxy, name it with --trusted-proxy",
                 ip_format(visitor->peer.host).text);
    }
}

static VisitorState refuse(Visitor *visitor, HttpStatus status) {
    answer_refusal(status, visitor->output);
    return VISITOR_LEAVING;
}

static void check_pages_after(Visitors *all, Micros wait) {
    struct timeval span = time_span(wait);
    if (!evtimer_pending(all->page_check, NULL)) { evtimer_add(all->page_check, &span); }
}

static VisitorState answer_head(Visitor *visitor, size_t size) {
    const VisitorsConfig *config = &visitor->all->config;
    HttpRequest request;
    if (!request_parse(visitor->input, size, &request)) { return refuse(visitor, HTTP_MALFORMED); }
    visitor->caller.host = caller_address(&request, visitor->peer.host, &config->proxies);
    if (!is_within_rate(visitor->all, visitor->caller.host)) { return refuse(visitor, HTTP_TOO_MANY); }
    AnswerSources sources = config->sources(config->context);
    HttpStatus status = answer_request(&request, &sources, visitor->output);
    note_for_host(visitor, &request, status);
    if (status == HTTP_NOT_YET) {
        visitor->pending = answer_put_off(&request);
        check_pages_after(visitor->all, 0);
        return VISITOR_AWAITS_PAGE;
    }
    if (status == HTTP_SWITCHING) { return VISITOR_UPGRADING; }
    return request.is_last ? VISITOR_LEAVING : VISITOR_ANSWERED;
}

static void answer_if_asked(Visitor *visitor) {
    size_t size = request_head_size(visitor->input, visitor->size);
    if (size == 0 && visitor->size < sizeof visitor->input) { return; }
    visitor->state = size ? answer_head(visitor, size) : refuse(visitor, HTTP_HEAD_TOO_LARGE);
    visitor->size -= size;
    memmove(visitor->input, visitor->input + size, visitor->size);
    visitor->deadline = clock_now() + visitor->all->config.patience;
}

/* These two return false once the connection has ended. */

static bool read_request(Visitor *visitor) {
    /* Closing with bytes unread would make the system take back the last answer, so those are read and dropped. */
    if (visitor->state == VISITOR_SENT_OFF) { visitor->size = 0; }
    int size = tcp_receive(visitor->socket, visitor->input + visitor->size, sizeof visitor->input - visitor->size);
    if (size == TCP_ENDED) { return false; }
    visitor->size += (size_t)size;
    if (visitor->state == VISITOR_ASKING) { answer_if_asked(visitor); }
    return true;
}

static bool send_answer(Visitor *visitor) {
    size_t before = evbuffer_get_length(visitor->output);
    if (!tcp_send_buffer(visitor->socket, visitor->output)) { return false; }
    size_t left = evbuffer_get_length(visitor->output);
    if (left < before) { visitor->deadline = clock_now() + visitor->all->config.patience; }
    if (left == 0 && visitor->state == VISITOR_LEAVING) {
        tcp_finish(visitor->socket);
        visitor->state = VISITOR_SENT_OFF;
    } else if (left == 0 && visitor->state == VISITOR_ANSWERED) {
        visitor->state = VISITOR_ASKING;
        answer_if_asked(visitor);
    }
    return true;
}

static void attend(evutil_socket_t socket, short what, void *context);

static void await(Visitor *visitor) {
    short what = evbuffer_get_length(visitor->output) > 0 ? EV_WRITE : EV_READ;
    if (visitor->state == VISITOR_AWAITS_PAGE) { what = 0; }
    struct timeval span = time_span(MAX(visitor->deadline - clock_now(), 0));
    event_assign(visitor->ready, visitor->all->config.events, visitor->socket, what, attend, visitor);
    event_add(visitor->ready, &span);
}

static void attend(evutil_socket_t socket, short what, void *context) {
    (void)socket;
    Visitor *visitor = context;
    const VisitorsConfig *config = &visitor->all->config;
    bool goes_on = (what & EV_READ ? read_request(visitor) : true) &&
                   (evbuffer_get_length(visitor->output) == 0 || send_answer(visitor));
    if (!goes_on || clock_now() >= visitor->deadline) {
        dismiss(visitor);
    } else if (visitor->state == VISITOR_UPGRADING && evbuffer_get_length(visitor->output) == 0) {
        Address caller = visitor->caller;
        config->hand_over(config->context, forget(visitor), caller);
    } else {
        await(visitor);
    }
}

static void deliver_page(Visitors *all) {
    Visitor *visitor = all->job_is_for;
    MadePage page = page_job_finish(all->job);
    all->job = NULL;
    all->job_is_for = NULL;
    if (!visitor) {
        free(page.body.data);
        return;
    }
    answer_with_page(&visitor->pending, page, &all->page_bytes_held, visitor->output);
    visitor->state = visitor->pending.is_last ? VISITOR_LEAVING : VISITOR_ANSWERED;
    event_del(visitor->ready);
    await(visitor);
}

/* For whoever has waited longest. */
static void start_page(Visitors *all) {
    Visitor *first = NULL;
    for (int place = 0; place < all->count; place++) {
        Visitor *visitor = all->list[place];
        if (visitor->state == VISITOR_AWAITS_PAGE && (!first || visitor->deadline < first->deadline)) {
            first = visitor;
        }
    }
    all->job_is_for = first;
    if (first) { all->job = page_job_start(all->config.pages, first->pending.path); }
}

static void check_pages(evutil_socket_t none, short what, void *context) {
    (void)none, (void)what;
    Visitors *all = context;
    if (all->job && page_job_is_done(all->job)) { deliver_page(all); }
    if (!all->job) { start_page(all); }
    if (all->job) { check_pages_after(all, PAGE_CHECK_PERIOD); }
}

static bool has_room_for(Visitors *all, IpAddress address) {
    Origin origin = origin_of_web_caller(address);
    Visitor *quietest = NULL;
    int from_origin = 0;
    for (int place = 0; place < all->count; place++) {
        Visitor *visitor = all->list[place];
        from_origin += origin_equal(origin_of_web_caller(visitor->peer.host), origin);
        if (!quietest || visitor->deadline < quietest->deadline) { quietest = visitor; }
    }
    if (from_origin >= VISITORS_FOR_EACH_ORIGIN && is_limited(all, address)) { return false; }
    if (all->count == VISITORS_MAX) { dismiss(quietest); }
    return true;
}

static void welcome(Visitors *all, int socket, Address peer) {
    if (!is_within_rate(all, peer.host) || !has_room_for(all, peer.host)) {
        tcp_close(socket);
        return;
    }
    Visitor *visitor = allocate(1, sizeof *visitor);
    visitor->all = all;
    visitor->place = all->count;
    visitor->socket = socket;
    visitor->peer = visitor->caller = peer;
    visitor->deadline = clock_now() + all->config.patience;
    visitor->ready = event_new(all->config.events, socket, 0, attend, visitor);
    visitor->output = evbuffer_new();
    all->list[all->count++] = visitor;
    await(visitor);
}

static void accept_waiting(evutil_socket_t listener, short what, void *context) {
    (void)listener;
    Visitors *all = context;
    int accepted = 0;
    Address peer;
    for (int socket; accepted < ACCEPTS_AT_ONCE && (socket = tcp_accept(all->config.listener, &peer)) >= 0;) {
        welcome(all, socket, peer);
        accepted++;
    }
    /* With no descriptor to spare, the listener stays readable and would be tried without end. */
    bool pauses = what & EV_READ && accepted == 0;
    struct timeval pause = time_span(ACCEPT_PAUSE);
    event_assign(all->accepting, all->config.events, all->config.listener, pauses ? 0 : EV_READ, accept_waiting, all);
    event_add(all->accepting, pauses ? &pause : NULL);
}

Visitors *visitors_create(const VisitorsConfig *config) {
    Visitors *all = allocate(1, sizeof *all);
    all->config = *config;
    all->accepting = event_new(config->events, config->listener, EV_READ, accept_waiting, all);
    event_add(all->accepting, NULL);
    all->page_check = evtimer_new(config->events, check_pages, all);
    return all;
}

void visitors_destroy(Visitors *visitors) {
    while (visitors->count > 0) { dismiss(visitors->list[visitors->count - 1]); }
    if (visitors->job) { deliver_page(visitors); }
    event_free(visitors->page_check);
    event_free(visitors->accepting);
    tcp_close(visitors->config.listener);
    free(visitors);
}
