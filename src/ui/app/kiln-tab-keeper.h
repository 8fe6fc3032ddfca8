#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Keeps the front tab of @bar in view when the bar's width changes and when tabs are added. The bar
 * itself scrolls only once, to where the tab would be in the room that it has at that moment. */
void kiln_tab_keeper_install (AdwTabBar *bar);

G_END_DECLS
