#pragma once

#include <adwaita.h>

#include "ui/base/kiln-shortcuts.h"

G_BEGIN_DECLS

/* Every dialog goes through here, as they differ between the toolkit's versions. All text is
 * plain, and @parent is any widget of the window. */

typedef struct
{
  const char *id;
  const char *label; /* @label has a mnemonic. */
  AdwResponseAppearance appearance;
} KilnResponse;

typedef enum
{
  KILN_CHOOSE_SOURCES, /* Projects can be chosen too. */
  KILN_CHOOSE_FILE,    /* The file may be of any kind. */
  KILN_CHOOSE_FOLDER,
  KILN_CHOOSE_NEW_FILE,
} KilnChoose;

void kiln_show_error (GtkWidget *parent, const char *heading, const char *body);
void kiln_show_about (GtkWidget *parent);
void kiln_show_preferences (GtkWidget *parent, AdwPreferencesPage *page);
void kiln_show_shortcuts (GtkWidget *parent, const KilnShortcut *shortcuts);

/* Shows a modal dialog around @content, which brings its own header bar and is freed when the
 * dialog closes. Escape closes it too. */
void
kiln_show_dialog (GtkWidget *parent, const char *title, GtkWidget *content, int width, int height);
void kiln_close_dialog (GtkWidget *content);

/* Asks @window to close, even if it shows a dialog. */
void kiln_close_window (GtkWindow *window);

/* Returns a button that chooses a monospaced font, and holds it in its :font-desc. */
GtkWidget *kiln_create_font_button (void);

void kiln_css_provider_load (GtkCssProvider *provider, const char *css);

/* Asks with a Cancel button and @responses, which end with an empty one; a suggested one is the
 * default. @extra may be NULL. It gives the response's ID, or "cancel". */
void kiln_ask_async (GtkWidget *parent,
                     const char *heading,
                     const char *body,
                     GtkWidget *extra,
                     const KilnResponse *responses,
                     GAsyncReadyCallback callback,
                     gpointer user_data);
const char *kiln_ask_finish (GAsyncResult *result);

/* Starts beside the file at @near, if that is not NULL; for a new file, it is the proposal. It
 * gives at least one path, or NULL if the user gave up. */
void kiln_choose_async (GtkWidget *parent,
                        KilnChoose what,
                        const char *title,
                        const char *near,
                        GAsyncReadyCallback callback,
                        gpointer user_data);
GStrv kiln_choose_finish (GAsyncResult *result);

G_END_DECLS
