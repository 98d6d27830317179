#include "link/datagram_filter.h"

#include "link/datagram_port.h"
#include "link/handshake.h"
#include "link/transport.h"

#include <enet/enet.h>

enum {
    SHORT_HEADER_SIZE = offsetof(ENetProtocolHeader, sentTime),
    NO_CHANNEL = 0xff,
    RELIABLE = ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE,
    UNSEQUENCED = ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED,
    CONNECT_SIZE = sizeof(ENetProtocolHeader) + sizeof(ENetProtocolConnect),
    /* To ENet this means "compressed", which none of its datagrams is here. A probe has it too. */
    NOT_FOR_ENET = ENET_PROTOCOL_HEADER_FLAG_COMPRESSED,
};

const uint8_t PROBE_REQUEST[PROBE_REQUEST_SIZE] = {0xff, 0xff, 'R', 'I', 'P', 'O', '?'};

bool probe_is_request(const uint8_t *data, size_t size) {
    return size == PROBE_REQUEST_SIZE && memcmp(data, PROBE_REQUEST, size) == 0;
}

static unsigned header_bits(const uint8_t *data) { return (unsigned)data[0] << 8 | data[1]; }
bool datagram_is_reliable(const uint8_t *data) { return header_bits(data) & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME; }

void datagram_set_time(uint8_t *data, uint32_t enet_time) {
    data[SHORT_HEADER_SIZE] = (uint8_t)(enet_time >> 8);
    data[SHORT_HEADER_SIZE + 1] = (uint8_t)enet_time;
}

static DatagramHead classify_connect(const uint8_t *data, size_t size) {
    static const uint8_t ZEROES[CONNECT_DATAGRAM_SIZE - CONNECT_SIZE];
    /* Earlier releases do not pad it, and must get far enough to be told to update. */
    bool is_padded = size == CONNECT_DATAGRAM_SIZE && memcmp(data + CONNECT_SIZE, ZEROES, sizeof ZEROES) == 0;
    if (!datagram_is_reliable(data) || (size != CONNECT_SIZE && !is_padded)) { return (DatagramHead){0}; }
    ENetProtocolConnect connect;
    memcpy(&connect, data + sizeof(ENetProtocolHeader), sizeof connect);
    bool is_ours = connect.header.command == (ENET_PROTOCOL_COMMAND_CONNECT | RELIABLE) &&
                   connect.header.channelID == NO_CHANNEL && connect.outgoingPeerID == 0 &&
                   ENET_NET_TO_HOST_32(connect.channelCount) == CHANNEL_COUNT &&
                   ENET_NET_TO_HOST_32(connect.mtu) >= DATAGRAM_SIZE_MAX &&
                   ENET_NET_TO_HOST_32(connect.windowSize) == ENET_PROTOCOL_MAXIMUM_WINDOW_SIZE &&
                   connect.incomingBandwidth == 0 && connect.outgoingBandwidth == 0;
    return (DatagramHead){.kind = is_ours ? DATAGRAM_CONNECT : DATAGRAM_REFUSED, .connect_id = connect.connectID};
}

DatagramHead datagram_classify(const uint8_t *data, size_t size) {
    if (size < SHORT_HEADER_SIZE + sizeof(ENetProtocolCommandHeader) || size > DATAGRAM_SIZE_MAX) {
        return (DatagramHead){0};
    }
    int slot = (int)(header_bits(data) & ENET_PROTOCOL_MAXIMUM_PEER_ID);
    if (header_bits(data) == (NOT_FOR_ENET | (unsigned)slot) && size <= PLAY_HEADER_SIZE + SEALED_SIZE_MAX) {
        return (DatagramHead){.kind = DATAGRAM_PLAY, .slot = slot};
    }
    if (header_bits(data) & NOT_FOR_ENET) {
        return (DatagramHead){.kind = probe_is_request(data, size) ? DATAGRAM_PROBE : DATAGRAM_REFUSED};
    }
    if (slot == ENET_PROTOCOL_MAXIMUM_PEER_ID) { return classify_connect(data, size); }
    return (DatagramHead){.kind = DATAGRAM_FOR_SLOT, .slot = slot};
}

size_t datagram_write_play(uint8_t *data, int slot, const uint8_t *sealed, size_t size) {
    data[0] = (uint8_t)((NOT_FOR_ENET | slot) >> 8);
    data[1] = (uint8_t)slot;
    memcpy(data + PLAY_HEADER_SIZE, sealed, size);
    return PLAY_HEADER_SIZE + size;
}

void datagram_limit_connect(uint8_t *data) {
    enet_uint32 size = ENET_HOST_TO_NET_32(DATAGRAM_SIZE_MAX);
    memcpy(data + sizeof(ENetProtocolHeader) + offsetof(ENetProtocolConnect, mtu), &size, sizeof size);
}

static size_t payload_size(const ENetProtocol *command) {
    switch (command->header.command & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE: return ENET_NET_TO_HOST_16(command->sendReliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED: return ENET_NET_TO_HOST_16(command->sendUnsequenced.dataLength);
    default: return 0;
    }
}

static bool is_reliable_message(const ENetProtocol *command, const ReceiveRules *rules) {
    unsigned channel = command->header.channelID;
    if (channel == CHANNEL_PLAY || channel >= CHANNEL_COUNT) { return false; }
    int ahead = (int16_t)(ENET_NET_TO_HOST_16(command->header.reliableSequenceNumber) - rules->delivered[channel]);
    return ahead <= rules->window && payload_size(command) >= SEAL_TAG_SIZE;
}

static bool is_ours(const ENetProtocol *command, const ReceiveRules *rules) {
    unsigned channel = command->header.channelID;
    switch (command->header.command) {
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED | UNSEQUENCED:
        return channel == CHANNEL_PLAY && payload_size(command) >= sizeof(Greeting);
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE | RELIABLE: return is_reliable_message(command, rules);
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE: return channel < CHANNEL_COUNT || channel == NO_CHANNEL;
    case ENET_PROTOCOL_COMMAND_DISCONNECT | RELIABLE:
    case ENET_PROTOCOL_COMMAND_DISCONNECT | UNSEQUENCED:
    case ENET_PROTOCOL_COMMAND_PING | RELIABLE: return channel == NO_CHANNEL;
    case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT | RELIABLE:
        return channel == NO_CHANNEL && rules->dialled &&
               ENET_NET_TO_HOST_32(command->verifyConnect.mtu) >= DATAGRAM_SIZE_MAX &&
               ENET_NET_TO_HOST_32(command->verifyConnect.channelCount) == CHANNEL_COUNT;
    /* ENet announces its limits, which are none, whenever someone has come or gone. */
    case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT | RELIABLE:
        return channel == NO_CHANNEL && command->bandwidthLimit.incomingBandwidth == 0 &&
               command->bandwidthLimit.outgoingBandwidth == 0;
    case ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE | RELIABLE:
        return channel == NO_CHANNEL && command->throttleConfigure.packetThrottleDeceleration == THROTTLE_DECELERATION;
    default: return false;
    }
}

bool datagram_commands_are_ours(const uint8_t *data, size_t size, const ReceiveRules *rules) {
    int count = 0, pings = 0;
    for (size_t at = datagram_is_reliable(data) ? sizeof(ENetProtocolHeader) : SHORT_HEADER_SIZE; at < size; count++) {
        unsigned number = data[at] & ENET_PROTOCOL_COMMAND_MASK;
        size_t command_size = number < ENET_PROTOCOL_COMMAND_COUNT ? enet_protocol_command_size(data[at]) : 0;
        if (command_size == 0 || command_size > size - at) { return false; }
        ENetProtocol command;
        memcpy(&command, data + at, command_size);
        at += command_size + payload_size(&command);
        pings += number == ENET_PROTOCOL_COMMAND_PING;
        if (at > size || payload_size(&command) > SEALED_SIZE_MAX || !is_ours(&command, rules)) { return false; }
    }
    return count > 0 && count <= ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS && pings <= 1;
}
