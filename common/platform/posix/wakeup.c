#include "platform/wakeup.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum { WAKE_SIGNAL = SIGUSR1 };

struct Wakeup {
    pthread_t main_thread;
    int event;
};

static void only_interrupt(int signal_number) { (void)signal_number; }

Wakeup *wakeup_create(Error *error) {
    int event = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    if (event < 0) {
        error_set(error, "%s", strerror(errno));
        return NULL;
    }
    sigaction(WAKE_SIGNAL, &(struct sigaction){.sa_handler = only_interrupt}, NULL);
    Wakeup *wakeup = allocate(1, sizeof *wakeup);
    *wakeup = (Wakeup){pthread_self(), event};
    return wakeup;
}

void wakeup_destroy(Wakeup *wakeup) {
    if (wakeup) { close(wakeup->event); }
    free(wakeup);
}

int wakeup_descriptor(const Wakeup *wakeup) { return wakeup->event; }
void wakeup_worker(const Wakeup *wakeup) { eventfd_write(wakeup->event, 1); }
void wakeup_clear(const Wakeup *wakeup) { eventfd_read(wakeup->event, &(eventfd_t){0}); }
void wakeup_main_thread(const Wakeup *wakeup) { pthread_kill(wakeup->main_thread, WAKE_SIGNAL); }
