// What SDL leaves out of the browser's pads.

const connectedPads = () => [...(navigator.getGamepads?.() ?? [])].flatMap((pad) => (pad ? [pad] : []));

export const calls = {
    js_pads_changed_at: () => Math.max(0, ...connectedPads().map((pad) => pad.timestamp)),
    /** @param {number} index @param {number} strongMagnitude @param {number} weakMagnitude @param {number} duration */
    js_pad_rumble(index, strongMagnitude, weakMagnitude, duration) {
        connectedPads()[index]?.vibrationActuator?.playEffect("dual-rumble", { strongMagnitude, weakMagnitude, duration })
            .catch(() => {});
    },
};
