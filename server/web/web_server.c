#include "web/web_server.h"

#include "link/transport.h"
#include "platform/clock.h"
#include "platform/tcp.h"
#include "platform/thread.h"
#include "platform/wakeup.h"
#include "web/stream_port.h"
#include "web/visitors.h"

#include <stdlib.h>

struct WebServer {
    WebConfig config;
    StreamPort *port;
    Wakeup *wakeup;
    struct event_base *events;
    struct event *stopping;
    Visitors *visitors;
    Thread *thread;
    Mutex *lock; /* Guards `status`. */
    ServerStatus status;
};

static AnswerSources sources_of(void *context) {
    WebServer *web = context;
    mutex_lock(web->lock);
    AnswerSources sources = {web->config.site, &web->config.public_url, web->status, web->config.pages.make != NULL};
    mutex_unlock(web->lock);
    return sources;
}

static void hand_over(void *context, int socket, Address caller) {
    WebServer *web = context;
    if (stream_port_adopt(web->port, socket, caller)) { wakeup_main_thread(web->wakeup); }
}

static void run(void *events) { event_base_dispatch(events); }

static void end_run(evutil_socket_t descriptor, short what, void *events) {
    (void)descriptor, (void)what;
    event_base_loopbreak(events);
}

static void release(WebServer *web) {
    if (web->events) { event_base_free(web->events); }
    wakeup_destroy(web->wakeup);
    mutex_destroy(web->lock);
    free(web);
}

WebServer *web_server_start(const WebConfig *config, DatagramPort **port, Error *error) {
    WebServer *web = allocate(1, sizeof *web);
    *web = (WebServer){.config = *config, .lock = mutex_create(), .events = event_base_new()};
    error_set(error, "no event loop");
    int listener = web->events ? tcp_listen(&web->config.address, error) : -1;
    web->wakeup = listener >= 0 ? wakeup_create(error) : NULL;
    StreamLimits limits = {transport_slots_for(config->peers_max), config->per_address, clock_now};
    web->port = web->wakeup ? stream_port_create(*port, limits) : NULL;
    if (!web->port) {
        error_set(error, "cannot open TCP %s: %s", address_format(config->address).text, error->text);
        tcp_close(listener);
        release(web);
        return NULL;
    }
    *port = stream_port_base(web->port);
    web->visitors = visitors_create(&(VisitorsConfig){.events = web->events,
                                                      .listener = listener,
                                                      .per_address = config->per_address,
                                                      .proxies = config->proxies,
                                                      .patience = VISITOR_PATIENCE,
                                                      .pages = config->pages,
                                                      .context = web,
                                                      .sources = sources_of,
                                                      .hand_over = hand_over});
    web->stopping = event_new(web->events, wakeup_descriptor(web->wakeup), EV_READ, end_run, web->events);
    event_add(web->stopping, NULL);
    web->thread = thread_try_start(run, web->events);
    if (web->thread) { return web; }
    web_server_stop(web);
    error_set(error, "no thread for the web server");
    return NULL;
}

void web_server_stop(WebServer *web) {
    if (!web) { return; }
    wakeup_worker(web->wakeup);
    if (web->thread) { thread_join(web->thread); }
    visitors_destroy(web->visitors);
    event_free(web->stopping);
    release(web);
}

Address web_server_address(const WebServer *web) { return web->config.address; }

void web_server_set_status(WebServer *web, const ServerStatus *status) {
    if (!web) { return; }
    mutex_lock(web->lock);
    web->status = *status;
    mutex_unlock(web->lock);
}
