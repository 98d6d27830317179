/* Reads a rig's "phases" and "broken". A phase that it does not describe still looks fiercer than the one before. */
#include "view/art/rig_file.h"

static PhaseLook usual_look_after(const PhaseLook *before, int phase) {
    PhaseLook look = *before;
    look.title[0] = '\0';
    look.effect = (Name){"transform"};
    look.heat += 0.6F;
    look.aura = color_hex(phase == 1 ? 0xC9A0FF : 0xF0E4FF);
    look.blades = MIN(5 + 4 * phase, CROWN_BLADES_MAX);
    look.sky = color_fade(color_hex(0x12042C), phase == 1 ? 0.3F : 0.45F);
    return look;
}

static Color color_or(Json json, const char *key, Color fallback) {
    return json_has(json, key) ? json_color(json, key, NULL) : fallback;
}

static void read_swap(ArtSwap *swap, const Rig *rig, Json json, ArtLoader *loader) {
    for (int bone = 0; bone < rig->bone_count; bone++) {
        Json art = json_at(json, rig->bones[bone].name.text);
        if (!art.value) { continue; }
        swap->bones |= 1U << bone;
        swap->pictures[bone] = json_text(art, NULL)[0] ? json_picture(art, NULL, loader) : NULL;
    }
}

static void read_look(PhaseLook *look, const Rig *rig, Json json, ArtLoader *loader) {
    json_copy_text(json, "title", look->title, sizeof look->title, "");
    if (json_has(json, "effect")) { json_copy_text(json, "effect", look->effect.text, sizeof look->effect.text, NULL); }
    look->change_share = json_float_or(json, "at", 0, 0.95F, look->change_share);
    look->heat = json_float_or(json, "heat", 0, 4, look->heat);
    look->blades = json_int_or(json, "crown", 0, CROWN_BLADES_MAX, look->blades);
    look->tint = color_or(json, "tint", look->tint);
    look->aura = color_or(json, "aura", look->aura);
    look->sky = color_or(json, "sky", look->sky);
    read_swap(&look->art, rig, json_at(json, "art"), loader);
}

void rig_read_looks(Rig *rig, Json root, ArtLoader *loader) {
    Json broken = json_table(root, "broken", 0, ENEMY_PARTS_MAX);
    for (int i = 0; i < broken.count; i++) {
        rig->broken[i].part = json_member_name(json_item(broken, i));
        read_swap(&rig->broken[i].art, rig, json_item(broken, i), loader);
    }
    Json list = json_list(root, "phases", 0, ENEMY_PHASES_MAX);
    for (int phase = 0; phase < ENEMY_PHASES_MAX; phase++) {
        PhaseLook *look = &rig->looks[phase];
        *look =
            phase == 0 ? (PhaseLook){.change_share = 0.45F, .tint = COLOR_WHITE} : usual_look_after(look - 1, phase);
        if (phase < list.count) { read_look(look, rig, json_item(list, phase), loader); }
    }
}
