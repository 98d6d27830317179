#include "qa/run_checker.h"

static void observe(void *context, const World *world, WorldInput input, const Deeds *deeds) {
    RunChecker *checker = context;
    checker->state_hash = world_hash_input(checker->state_hash, world, input);
    if (input.kind == INPUT_START && !checker->has_begun) {
        checker->has_begun = true;
        checker->began = world->tick;
    }
    if (checker->has_begun) { checker->tick = world->tick - checker->began; }
    Error broken;
    if (!world_check_input(&checker->invariants, world, input, deeds, &broken)) {
        error_set(&broken, "broken invariant: %s", broken.text);
        trace_fail(&checker->trace, checker->tick, broken.text);
    }
    if (checker->has_begun && checker->observe) { checker->observe(checker->context, world, input, deeds); }
}

static bool inject(void *context, const World *world, WorldInput *out) {
    const RunChecker *checker = context;
    return checker->has_begun && checker->inject && checker->inject(checker->context, world, out);
}

RunSink run_checker_sink(RunChecker *checker) {
    RunSink sink = trace_server_sink(&checker->trace);
    sink.observe = observe;
    sink.inject = inject;
    return sink;
}
