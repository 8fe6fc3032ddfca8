#include "kiln-test-window.h"

#include "ui/app/kiln-startup.h"

typedef struct
{
  GType type;
  const char *text;
  gboolean partly;
} Query;

/* With a window up, GLib drops its first quark table and GtkSourceView leaks a gutter's lines. A
 * suppression would need the slow unwinder, which makes these tests take many minutes. They check
 * instead that the widgets and models are finalized. */
int __lsan_is_turned_off (void);

int
__lsan_is_turned_off (void)
{
  return 1;
}

/* Set ASAN_OPTIONS=malloc_context_size=30 to learn where a misused block was allocated. */
const char *__asan_default_options (void);

const char *
__asan_default_options (void)
{
  return "malloc_context_size=0";
}

KilnApplication *
kiln_test_ensure_application (void)
{
  static KilnApplication *application;

  if (application == NULL)
    {
      application = kiln_application_new ();
      g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL));
    }
  return application;
}

static KilnTestWindow *
wrap (KilnWindow *window)
{
  KilnTestWindow *self = g_new0 (KilnTestWindow, 1);

  self->window = window;
  self->bench = kiln_test_bench_new_for (kiln_window_get_workspace (self->window),
                                         kiln_window_get_opener (self->window));
  g_object_add_weak_pointer (G_OBJECT (self->window), (gpointer *) &self->window);
  return self;
}

KilnTestWindow *
kiln_test_window_start (const char *const *words)
{
  return wrap (kiln_start (kiln_test_ensure_application (), kiln_arguments_parse (words, NULL)));
}

KilnTestWindow *
kiln_test_window_new (void)
{
  KilnApplication *application = kiln_test_ensure_application ();
  g_autoptr (KilnWorkspace) workspace = kiln_test_make_workspace ();
  KilnTestWindow *self = wrap (kiln_application_add_workspace (
      application, workspace, kiln_arguments_parse ((const char *[]){ NULL }, NULL)));

  kiln_test_bench_use_devices (self->bench, kiln_test_get_default_driver ());
  kiln_wait_until (gtk_widget_get_mapped (GTK_WIDGET (self->window)));
  return self;
}

static void
on_widget_gone (gpointer n_alive, GObject *widget)
{
  --*(guint *) n_alive;
}

static void
watch_own_widgets (GtkWidget *widget, guint *n_alive)
{
  if (g_str_has_prefix (G_OBJECT_TYPE_NAME (widget), "Kiln"))
    {
      ++*n_alive;
      g_object_weak_ref (G_OBJECT (widget), on_widget_gone, n_alive);
    }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    watch_own_widgets (child, n_alive);
}

void
kiln_test_window_free (KilnTestWindow *self)
{
  guint n_alive = 0;

  if (self->window != NULL)
    {
      watch_own_widgets (GTK_WIDGET (self->window), &n_alive);

      /* An action that outlives its window crashes when a model enables it. */
      n_alive++;
      g_object_weak_ref (
          G_OBJECT (g_action_map_lookup_action (G_ACTION_MAP (self->window), "cancel-run")),
          on_widget_gone, &n_alive);
      gtk_window_destroy (GTK_WINDOW (self->window));
    }
  kiln_test_bench_free (self->bench);
  kiln_wait_until (n_alive == 0);
  g_free (self);
}

KilnDocument *
kiln_test_window_get_document (KilnTestWindow *self)
{
  return kiln_tabs_get_document (kiln_window_get_tabs (self->window));
}

GtkTextView *
kiln_test_window_get_view (KilnTestWindow *self)
{
  return kiln_tabs_get_view (kiln_window_get_tabs (self->window));
}

void
kiln_test_window_activate (KilnTestWindow *self, const char *action)
{
  g_assert_true (g_action_group_get_action_enabled (G_ACTION_GROUP (self->window), action));
  g_action_group_activate_action (G_ACTION_GROUP (self->window), action, NULL);
}

/* GTK 4.8 can keep a widget for good that is hidden with the focus in it. */
void
kiln_test_window_close_tab (KilnTestWindow *self)
{
  kiln_test_window_draw (self);
  gtk_window_set_focus (GTK_WINDOW (self->window), NULL);
  kiln_test_window_activate (self, "close-tab");
  kiln_test_window_draw (self);
}

static gboolean
count_frame (GtkWidget *window, GdkFrameClock *clock, gpointer n_left)
{
  return --*(guint *) n_left > 0;
}

void
kiln_test_window_draw (KilnTestWindow *self)
{
  guint n_left = 4;

  gtk_widget_add_tick_callback (GTK_WIDGET (self->window), count_frame, &n_left, NULL);
  kiln_wait_until (n_left == 0);
}

static GtkWidget *search (GtkWidget *widget, const Query *query);

static gboolean
has_text (GtkWidget *widget, const Query *query)
{
  const char *own = GTK_IS_LABEL (widget)      ? gtk_label_get_text (GTK_LABEL (widget))
                    : GTK_IS_EDITABLE (widget) ? gtk_editable_get_text (GTK_EDITABLE (widget))
                                               : gtk_widget_get_tooltip_text (widget);

  if (own != NULL &&
      (query->partly ? strstr (own, query->text) != NULL : g_str_equal (own, query->text)))
    return TRUE;
  return !GTK_IS_LABEL (widget) &&
         search (widget, &(Query){ GTK_TYPE_LABEL, query->text, query->partly }) != NULL;
}

static GtkWidget *
search (GtkWidget *widget, const Query *query)
{
  GtkWidget *found = NULL;

  if (!gtk_widget_get_mapped (widget))
    return NULL;
  if (g_type_is_a (G_OBJECT_TYPE (widget), query->type) &&
      (query->text == NULL || has_text (widget, query)))
    return widget;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = search (child, query);
  return found;
}

static GtkWidget *
search_windows (const Query *query)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();
  GtkWidget *found = NULL;

  for (GList *link = windows; link != NULL && found == NULL; link = link->next)
    found = search (link->data, query);
  return found;
}

gpointer
kiln_test_find (GType type, const char *text)
{
  return search_windows (&(Query){ type, text, FALSE });
}

gpointer
kiln_test_find_in (gpointer ancestor, GType type)
{
  return search (ancestor, &(Query){ type });
}

gpointer
kiln_test_await (GType type, const char *text)
{
  gpointer widget;

  g_test_message ("Waiting for a %s “%s”", g_type_name (type), text != NULL ? text : "");
  kiln_wait_until ((widget = kiln_test_find (type, text)) != NULL);
  return widget;
}

void
kiln_test_click (const char *text)
{
  g_signal_emit_by_name (kiln_test_await (GTK_TYPE_BUTTON, text), "clicked");
}

void
kiln_test_answer_dialog (const char *question, const char *response)
{
  kiln_test_await (GTK_TYPE_LABEL, question);
  kiln_test_click (response);
  kiln_wait_until (kiln_test_find (GTK_TYPE_LABEL, question) == NULL);
}

gboolean
kiln_test_shows (const char *part)
{
  return search_windows (&(Query){ GTK_TYPE_LABEL, part, TRUE }) != NULL;
}

/* The chooser ignores its button until it has read its folder. */
static gboolean
try_to_accept (void)
{
  GtkWidget *button = kiln_test_find (GTK_TYPE_BUTTON, "Save");

  if (button != NULL && gtk_widget_is_sensitive (button))
    g_signal_emit_by_name (button, "clicked");
  return button == NULL;
}

void
kiln_test_accept_chooser (void)
{
  kiln_test_await (GTK_TYPE_BUTTON, "Save");
  kiln_wait_until (try_to_accept ());
}

static gboolean
goes_round (KilnTestWindow *ui, GtkDirectionType direction, GType type)
{
  GtkWidget *editor = GTK_WIDGET (kiln_test_window_get_view (ui));
  gboolean has_met = FALSE;

  gtk_widget_grab_focus (editor);
  for (guint i = 0; i < 200; i++)
    {
      GtkWidget *focus;

      g_signal_emit_by_name (ui->window, "move-focus", direction);
      focus = gtk_window_get_focus (GTK_WINDOW (ui->window));
      g_test_message ("The focus is on a %s", focus != NULL ? G_OBJECT_TYPE_NAME (focus) : "void");
      if (focus == editor)
        return has_met;
      has_met |= focus != NULL && gtk_widget_get_ancestor (focus, type) != NULL;
    }
  return FALSE;
}

void
kiln_test_window_tab_round (KilnTestWindow *self, GType type)
{
  kiln_test_window_draw (self);
  g_assert_true (goes_round (self, GTK_DIR_TAB_FORWARD, type));
  g_assert_true (goes_round (self, GTK_DIR_TAB_BACKWARD, type));
}
