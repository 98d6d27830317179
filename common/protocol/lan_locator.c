#include "protocol/lan_locator.h"

enum { ANSWERS_PER_UPDATE = 16 };

static const Micros ASKING_INTERVAL = 400 * MICROS_PER_MILLI;

LocatorQuestion locator_question(Fingerprint key) {
    /* It begins as a probe does, so a server that does not know it drops it. */
    LocatorQuestion question = {{0xff, 0xff, 'R', 'I', 'P', 'O', '@'}};
    memcpy(question.bytes + sizeof question.bytes - FINGERPRINT_LENGTH, key.text, FINGERPRINT_LENGTH);
    return question;
}

void lan_locator_start(LanLocator *locator, LanScope scope, const Invite *invite, Address server, Micros now) {
    lan_locator_stop(locator);
    *locator = (LanLocator){.is_looking = invite->fingerprint.text[0] && ip_is_public(server.host),
                            .scope = scope,
                            .question = locator_question(invite->fingerprint),
                            .next_asking = now + ASKING_INTERVAL};
}

void lan_locator_stop(LanLocator *locator) {
    udp_close(locator->socket);
    *locator = (LanLocator){0};
}

static bool take_answer(UdpSocket *socket, const LocatorQuestion *question, Address *from) {
    UdpDatagram answer;
    for (int read = 0; read < ANSWERS_PER_UPDATE && udp_receive(socket, &answer); read++) {
        if (!locator_question_is(question, answer.data, answer.size)) { continue; }
        *from = answer.remote;
        return true;
    }
    return false;
}

bool lan_locator_update(LanLocator *locator, Micros now, Address *found) {
    if (locator->socket && take_answer(locator->socket, &locator->question, found)) {
        lan_locator_stop(locator);
        return true;
    }
    if (!locator->is_looking || now < locator->next_asking) { return false; }
    locator->next_asking = now + ASKING_INTERVAL;
    if (!locator->socket) { locator->socket = lan_open_broadcaster(locator->scope, &(Error){0}); }
    if (locator->socket) {
        lan_broadcast(locator->socket, locator->scope, locator->question.bytes, sizeof locator->question.bytes);
    }
    return false;
}

bool lan_locator_reaches(Address address, Fingerprint key, Micros timeout) {
    UdpSocket *socket = udp_open(udp_local_for(address), &(Error){0});
    if (!socket) { return false; }
    LocatorQuestion question = locator_question(key);
    Address from = {0};
    udp_send(socket, address, question.bytes, sizeof question.bytes);
    bool reaches = udp_wait(socket, timeout) && take_answer(socket, &question, &from) && address_equal(from, address);
    udp_close(socket);
    return reaches;
}
