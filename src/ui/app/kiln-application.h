#pragma once

#include "ui/app/kiln-window.h"

G_BEGIN_DECLS

#define KILN_TYPE_APPLICATION (kiln_application_get_type ())
G_DECLARE_FINAL_TYPE (KilnApplication, kiln_application, KILN, APPLICATION, AdwApplication)

KilnApplication *kiln_application_new (void);

/* Returns whether the user has asked to quit since the last window was opened. */
gboolean kiln_application_is_quitting (KilnApplication *self);

/* Opens a window on @arguments, which it takes and which may be NULL. The application must be
 * registered. Only kiln_start() gives the window a session. */
KilnWindow *kiln_application_open_window (KilnApplication *self, KilnArguments *arguments);

/* Makes a window for @workspace, which follows the preferences from now on. */
KilnWindow *kiln_application_add_workspace (KilnApplication *self,
                                            KilnWorkspace *workspace,
                                            KilnArguments *arguments);

G_END_DECLS
