#include "protocol/server_status.h"

#include <jansson.h>

Line server_status_json(const ServerStatus *status) {
    json_t *object = json_pack("{ss ss sI si si}", "name", status->name, "version", status->version, "protocol",
                               (json_int_t)status->protocol, "rooms", status->rooms, "players", status->players);
    Line line = {""};
    json_dumpb(object, line.text, sizeof line.text - 1, JSON_COMPACT);
    json_decref(object);
    return line;
}
