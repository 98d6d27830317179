#include "qa/proctor.h"

static void observe(void *context, const World *world, WorldInput input, const Deeds *deeds) {
    Proctor *proctor = context;
    if (input.kind == INPUT_START && !proctor->has_begun) {
        proctor->has_begun = true;
        proctor->began = world->tick;
    }
    if (proctor->has_begun) { proctor->tick = world->tick - proctor->began; }
    Error broken;
    if (!world_check_input(&proctor->invariants, world, input, deeds, &broken)) {
        error_set(&broken, "broken invariant: %s", broken.text);
        evidence_fail(&proctor->evidence, proctor->tick, broken.text);
    }
    if (proctor->has_begun && proctor->observe) { proctor->observe(proctor->context, world, input, deeds); }
}

RunSink proctor_sink(Proctor *proctor) {
    RunSink sink = evidence_server_sink(&proctor->evidence);
    sink.observe = observe;
    return sink;
}
