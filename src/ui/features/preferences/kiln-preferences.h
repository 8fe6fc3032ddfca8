#pragma once

#include <adwaita.h>

#include "ui/base/kiln-settings.h"

G_BEGIN_DECLS

/* A KilnPreferences is the page that edits the settings. */
#define KILN_TYPE_PREFERENCES (kiln_preferences_get_type ())
G_DECLARE_FINAL_TYPE (KilnPreferences, kiln_preferences, KILN, PREFERENCES, AdwPreferencesPage)

AdwPreferencesPage *kiln_preferences_new (KilnSettings *settings);

G_END_DECLS
