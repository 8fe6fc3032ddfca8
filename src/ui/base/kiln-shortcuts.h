#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* One table of keys sets the accelerators and fills the shortcuts window. */

typedef struct
{
  const char *title;   /* @title is untranslated. */
  const char *action;  /* @action is NULL if a widget handles the keys itself. */
  const char *keys[4]; /* Only the first is shown. A row with none is a heading. */
} KilnShortcut;

/* It ends with an empty row. */
const KilnShortcut *kiln_shortcuts_get (void);

void kiln_shortcuts_install (GtkApplication *application);

/* Returns whether @window has the shortcut's action. Some actions are only there with libclang. */
gboolean kiln_shortcut_is_available (const KilnShortcut *self, GActionGroup *window);

G_END_DECLS
