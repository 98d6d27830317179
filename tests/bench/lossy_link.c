/* lossy-link ROUND_TRIP_MS LOSS_PERCENT makes the network devices "near" and "far", and carries IP packets between
 * them with that delay, and that loss each way. It prints a line once they exist. */
#include "link/faults.h"
#include "platform/clock.h"

#include <fcntl.h>
#include <linux/if.h>
#include <linux/if_tun.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

static struct pollfd open_device(const char *name) {
    struct ifreq request = {.ifr_flags = IFF_TUN | IFF_NO_PI};
    snprintf(request.ifr_name, sizeof request.ifr_name, "%s", name);
    int device = open("/dev/net/tun", O_RDWR | O_NONBLOCK);
    if (device < 0 || ioctl(device, TUNSETIFF, &request) != 0) {
        perror("lossy-link: /dev/net/tun");
        exit(EXIT_JOB_FAILED);
    }
    return (struct pollfd){.fd = device, .events = POLLIN};
}

int main(int argc, char **argv) {
    if (argc != 3) { return EXIT_WRONG_USAGE; }
    FaultyPath path = {
        .faults = {.round_trip = strtol(argv[1], NULL, 10) * MICROS_PER_MILLI, .loss = strtof(argv[2], NULL) / 100},
        .random = random_stream(1, 0)};
    struct pollfd devices[2] = {open_device("near"), open_device("far")};
    DelayQueue leaving[2] = {0};
    puts("ready");
    fflush(stdout);
    for (;;) {
        poll(devices, 2, 1);
        for (int side = 0; side < 2; side++) {
            uint8_t packet[2048];
            for (ssize_t size; (size = read(devices[side].fd, packet, sizeof packet)) > 0;) {
                faulty_path_carry(&path, &leaving[!side], packet, (size_t)size, clock_now());
            }
            for (Delayed *due; (due = delay_queue_take(&leaving[side], clock_now())); free(due)) {
                if (write(devices[side].fd, due->data, due->size) < 0) { perror("lossy-link"); }
            }
        }
    }
}
