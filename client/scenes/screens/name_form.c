#include "scenes/screens/name_form.h"

#include "core/text.h"
#include "scenes/screens/text_form.h"

typedef struct {
    TextForm form;
    Profile *profile;
    int place;
    Client *client; /* May be NULL. */
} NameForm;

static Next choose(Screen *screen, Pick pick) {
    NameForm *self = screen->state;
    Entry *entry = &self->form.entry;
    if (!entry_choose(entry, pick)) { return STAY; }
    if (text_is_blank(entry->text)) {
        error_set(&entry->problem, "A name needs at least one letter.");
        return STAY;
    }
    profile_rename_at(self->profile, self->place, entry->text);
    if (self->client) { client_rename(self->client, entry->text); }
    return next_is(NEXT_CLOSE);
}

const ScreenType NAME_SCREEN = {.title = "Name",
                                .pauses = true,
                                .list = text_form_list,
                                .entry = text_form_entry,
                                .choose = choose,
                                .back = screen_close,
                                .draw = text_form_draw};

Screen *name_screen(Profile *profile) { return name_screen_of(profile, 0, NULL); }

Screen *name_screen_of(Profile *profile, int place, Client *client) {
    NameForm state = {
        {.heading = "Your name", .help = "Teammates see it over your health bar.", .submit_label = "Save"},
        profile,
        place,
        client};
    const char *name = profile_name_at(profile, place);
    bool has_none = strcmp(name, DEFAULT_PLAYER_NAME) == 0;
    entry_start(&state.form.entry, has_none ? "" : name, PLAYER_NAME_SIZE, false);
    return screen_create(&NAME_SCREEN, &state, sizeof state);
}
