#pragma once

#include <adwaita.h>

#include "ui/documents/kiln-recents.h"

G_BEGIN_DECLS

/* A KilnWelcomePage offers ways to begin: the recent files, and the lessons. */
#define KILN_TYPE_WELCOME_PAGE (kiln_welcome_page_get_type ())
G_DECLARE_FINAL_TYPE (KilnWelcomePage, kiln_welcome_page, KILN, WELCOME_PAGE, AdwBin)

/* A @compact page suits the room between the panels. */
GtkWidget *kiln_welcome_page_new (KilnRecents *recents, gboolean compact);

G_END_DECLS
