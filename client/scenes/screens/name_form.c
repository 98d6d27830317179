#include "scenes/screens/name_form.h"

#include "core/text.h"
#include "scenes/screens/text_form.h"

typedef struct {
    TextForm form;
    Profile *profile;
} NameForm;

static Next choose(Screen *screen, Pick pick) {
    NameForm *self = screen->state;
    Entry *entry = &self->form.entry;
    if (!entry_choose(entry, pick)) { return STAY; }
    if (text_is_blank(entry->text)) {
        error_set(&entry->problem, "A name needs at least one letter.");
        return STAY;
    }
    profile_rename(self->profile, entry->text);
    return next_is(NEXT_CLOSE);
}

const ScreenType NAME_SCREEN = {.title = "Name",
                                .pauses = true,
                                .list = text_form_list,
                                .entry = text_form_entry,
                                .choose = choose,
                                .back = screen_close,
                                .draw = text_form_draw};

Screen *name_screen(Profile *profile) {
    NameForm state = {
        {.heading = "Your name", .help = "Teammates see it over your health bar.", .submit_label = "Save"}, profile};
    entry_start(&state.form.entry, profile->name, PLAYER_NAME_SIZE, false);
    return screen_create(&NAME_SCREEN, &state, sizeof state);
}
