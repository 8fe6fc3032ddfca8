#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* The one table of keys: it sets the accelerators and fills the shortcuts window. */

typedef struct
{
  const char *title;   /* untranslated */
  const char *action;  /* NULL if a widget handles the keys itself */
  const char *keys[4]; /* only the first is shown; a row with none is a heading */
} KilnShortcut;

/* It ends with an empty row. */
const KilnShortcut *kiln_shortcuts_get (void);

void kiln_shortcuts_install (GtkApplication *application);

/* Some actions are only there with libclang. */
gboolean kiln_shortcut_is_available (const KilnShortcut *self, GActionGroup *window);

G_END_DECLS
