#include "scenes/online/publish_button.h"

#include "scenes/ui/page.h"

enum { PUBLISH_WIDTH = 220 };

void publish_add_button(const Screen *screen, Menu *menu, int id, const Session *session) {
    if (!client_may_publish(session_client(session))) { return; }
    Rect place = page_footer(screen->size);
    place = (Rect){place.x, 30, PUBLISH_WIDTH, place.height};
    menu_add(menu, (MenuItem){.id = id, .kind = ITEM_KEY, .place = place, .label = "Publish on the web"});
}
