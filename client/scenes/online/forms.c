#include "scenes/online/forms.h"

#include "core/text.h"
#include "protocol/password_file.h"
#include "scenes/screens/text_form.h"

typedef struct {
    TextForm form;
    SessionSetup setup;
} InviteForm;

static bool read_invite(Entry *entry, Invite *invite) {
    Error error;
    if (invite_parse(entry->text, invite, &error)) { return true; }
    entry->problem = as_sentence(error.text);
    return false;
}

static Next choose_invite(Screen *screen, Pick pick) {
    InviteForm *self = screen->state;
    Invite invite;
    if (!entry_choose(&self->form.entry, pick) || !read_invite(&self->form.entry, &invite)) { return STAY; }
    return next_play(setup_with_invite(self->setup, invite));
}

const ScreenType INVITE_SCREEN = {.title = "Join",
                                  .list = text_form_list,
                                  .entry = text_form_entry,
                                  .choose = choose_invite,
                                  .back = screen_close,
                                  .draw = text_form_draw};

Screen *invite_screen(const SessionSetup *setup, const char *text) {
    const char *heading = setup->opens_private ? "Open a room" : "Join a room";
    InviteForm state = {{.heading = setup->spectates ? "Watch a room" : heading,
                         .help = setup->opens_private
                                     ? "Type or paste a server's address, to open a private room there."
                                     : "Type or paste an invite. A server's address alone leads to its open rooms.",
                         .submit_label = "Join"},
                        *setup};
    entry_start(&state.form.entry, text, sizeof(InviteText), false);
    if (text[0]) { read_invite(&state.form.entry, &(Invite){0}); }
    return screen_create(&INVITE_SCREEN, &state, sizeof state);
}

typedef struct {
    TextForm form;
    Keyring *keyring;
    SessionSetup setup;
} PasswordForm;

static Next choose_password(Screen *screen, Pick pick) {
    PasswordForm *self = screen->state;
    if (!entry_choose(&self->form.entry, pick)) { return STAY; }
    Error error;
    if (password_normalise(self->form.entry.text, self->keyring->password, &error)) { return next_play(self->setup); }
    self->form.entry.problem = as_sentence(error.text);
    return STAY;
}

const ScreenType PASSWORD_SCREEN = {.title = "Password",
                                    .list = text_form_list,
                                    .entry = text_form_entry,
                                    .choose = choose_password,
                                    .back = screen_to_title,
                                    .draw = text_form_draw};

Screen *password_screen(Keyring *keyring, const SessionSetup *setup, const Error *refusal) {
    PasswordForm state = {{.heading = "Password",
                           .help = "This server asks for a password. Its host can tell you.",
                           .submit_label = "Join"},
                          keyring,
                          *setup};
    entry_start(&state.form.entry, "", PASSWORD_SIZE, true);
    if (keyring->password[0]) { state.form.entry.problem = as_sentence(refusal->text); }
    return screen_create(&PASSWORD_SCREEN, &state, sizeof state);
}

typedef struct {
    TextForm form;
    Profile *profile;
} PublicAddressForm;

/* Takes HOST[:PORT], or nothing for the local address. */
static Next choose_public_address(Screen *screen, Pick pick) {
    PublicAddressForm *self = screen->state;
    Entry *entry = &self->form.entry;
    if (!entry_choose(entry, pick) || (!text_is_blank(entry->text) && !read_invite(entry, &(Invite){0}))) {
        return STAY;
    }
    if (strpbrk(entry->text, "/#")) {
        error_set(&entry->problem, "Give only the address, and a port if the router's differs.");
        return STAY;
    }
    text_copy(self->profile->book.public_address.text, sizeof(InviteText), text_tidy(entry->text).text);
    profile_save(self->profile, PROFILE_BOOK);
    return next_is(NEXT_CLOSE);
}

const ScreenType PUBLIC_ADDRESS_SCREEN = {.title = "Public address",
                                          .list = text_form_list,
                                          .entry = text_form_entry,
                                          .choose = choose_public_address,
                                          .back = screen_close,
                                          .draw = text_form_draw};

Screen *public_address_screen(Profile *profile) {
    PublicAddressForm state = {
        {.heading = "Public address",
         .help = "Your router's status page shows it; a host name or a VPN address will do too. Write ADDRESS:PORT "
                 "to forward another port, or nothing for your own network.",
         .submit_label = "Save"},
        profile};
    entry_start(&state.form.entry, profile->book.public_address.text, sizeof(InviteText), false);
    return screen_create(&PUBLIC_ADDRESS_SCREEN, &state, sizeof state);
}
