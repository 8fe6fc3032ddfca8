#pragma once

#include "kiln-test-bench.h"
#include "ui/app/kiln-application.h"
#include "ui/app/kiln-window.h"

G_BEGIN_DECLS

/* The real window, on a bench. Freeing it checks that all of Kiln's widgets go. */
typedef struct
{
  KilnWindow *window;
  KilnTestBench *bench;
} KilnTestWindow;

/* Starts the application at the first call. A widget that is tested alone needs its styles. */
KilnApplication *kiln_test_ensure_application (void);

KilnTestWindow *kiln_test_window_new (void);

/* Starts as the program does with the command line @words, sessions and all. */
KilnTestWindow *kiln_test_window_start (const char *const *words);
void kiln_test_window_free (KilnTestWindow *self);

/* These return what the tab in front shows, or NULL. */
KilnDocument *kiln_test_window_get_document (KilnTestWindow *self);
GtkTextView *kiln_test_window_get_view (KilnTestWindow *self);

void kiln_test_window_activate (KilnTestWindow *self, const char *action);
void kiln_test_window_close_tab (KilnTestWindow *self);

/* Waits until what has changed so far has been laid out and drawn. */
void kiln_test_window_draw (KilnTestWindow *self);

/* Asserts that Tab and Shift+Tab each lead from the editor back to it, by way of a @type. */
void kiln_test_window_tab_round (KilnTestWindow *self, GType type);

/* The first widget on show, in any window, that is a @type and has that label, text or tooltip.
 * A NULL @text matches any. */
gpointer kiln_test_find (GType type, const char *text);
gpointer kiln_test_find_in (gpointer ancestor, GType type);

/* These wait for it. */
gpointer kiln_test_await (GType type, const char *text);
void kiln_test_click (const char *text);

/* Waits for the dialog that asks @question, clicks @response, and waits until it has closed. */
void kiln_test_answer_dialog (const char *question, const char *response);

/* Waits for a chooser of a new file, and takes what it proposes. */
void kiln_test_accept_chooser (void);

/* Whether a label on show has @part in its text. */
gboolean kiln_test_shows (const char *part);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnTestWindow, kiln_test_window_free)

G_END_DECLS
