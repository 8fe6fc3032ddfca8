/* Uses the window at random, and checks after each action that no text is lost and that the editor
 * has room. Any warning is fatal, as in every test. KILN_RANDOM_SEED and KILN_RANDOM_ACTIONS steer
 * it. The actions follow from the seed only as far as builds and frames take the same time. */

#include <glib/gstdio.h>

#include "kiln-test-texts.h"
#include "kiln-test-window.h"
#include "ui/base/kiln-dialogs.h"
#include "workbench/files/kiln-writes.h"

#define DEFAULT_SEED 1
#define DEFAULT_N_ACTIONS 150
#define CHOOSE(self, array) ((array)[pick ((self), G_N_ELEMENTS (array))])

typedef struct
{
  GRand *random;
  KilnTestFolder *folder;
  KilnTestWindow *ui;
  KilnTestTexts *texts;
  GPtrArray *choosers;
} User;

/* An Act returns whether it may have edited a text. */
typedef gboolean (*Act) (User *self);

static const struct
{
  const char *name;
  const char *start;
  const char *repeated;
  const char *end;
} files[] = {
  { "sum.cl", "#include \"lib/twice.h\"\nkernel void sum (global int *out, int n)\n{\n",
    "  out[get_global_id (0)] += twice (n);\n", "}\n" },
  { "lib/twice.h", "int twice (int x)\n{\n  return 2 * x;\n}\n", "// größer\n", "" },
  { "wide.cl", "kernel void wide (global float *v) {", " v[0]++;", " }\n" },
  { "race.cl", "kernel void race (global int *v)\r\n{\r\n", "\r\n",
    "*v = get_global_id (0);\r\n}" },
  { "broken.cl", "kernel void broken (global int *v)\n{\n", "  v[0] = missing;\n", "}\n" },
  { "endless.cl",
    "kernel void endless (volatile global int *v)\n{\n  while (*v < 1)\n    *v = 0;\n", "", "}\n" },
  { "host.py", "SOURCE = \"\"\"\nkernel void one (global int *v) { *v = 1; }\n", "\n", "\"\"\"\n" },
  { "all.kiln",
    "[Kiln Project]\nVersion=2\nPrograms=*.cl;\n\n[Run Small]\nProgram=sum.cl\nGlobal=4\n", "",
    "" },
};

static guint
pick (User *self, guint count)
{
  return g_rand_int_range (self->random, 0, (int) count);
}

static KilnTabs *
get_tabs (User *self)
{
  return kiln_window_get_tabs (self->ui->window);
}

/* Returns NULL unless a document's editor is on show. */
static GtkTextView *
get_editor (User *self)
{
  GtkTextView *view = kiln_tabs_get_view (get_tabs (self));

  return kiln_tabs_get_document (get_tabs (self)) != NULL &&
                 gtk_widget_get_mapped (GTK_WIDGET (view))
             ? view
             : NULL;
}

static void
list_widgets (GtkWidget *widget, GType type, GPtrArray *found)
{
  if (!gtk_widget_get_mapped (widget) || !gtk_widget_is_sensitive (widget))
    return;
  if (g_type_is_a (G_OBJECT_TYPE (widget), type))
    g_ptr_array_add (found, g_object_ref (widget));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    list_widgets (child, type, found);
}

static GPtrArray *
dup_widgets (gpointer ancestor, GType type)
{
  GPtrArray *found = g_ptr_array_new_with_free_func (g_object_unref);

  list_widgets (ancestor, type, found);
  return found;
}

static void
close_and_release (gpointer user_data)
{
  GtkWindow **window = user_data;

  gtk_window_close (*window);
  g_clear_object (window);
}

static void
close_window (User *self, GtkWindow *window)
{
  /* No user closes a file chooser before it has read its folder. GTK 4.22 then goes on using it. */
  if (g_str_equal (G_OBJECT_TYPE_NAME (window), "GtkFileChooserDialog"))
    g_ptr_array_add (self->choosers, g_object_ref (window));

  /* A user's request comes from the main loop. GTK's own alerts are otherwise destroyed twice. */
  g_object_ref (window);
  g_idle_add_once (close_and_release, &window);
  kiln_wait_until (window == NULL);
}

/* Closes a dialog or a popover as Escape would, and returns whether there was one. */
static gboolean
dismiss (User *self)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();
  g_autoptr (GPtrArray) popovers = dup_widgets (self->ui->window, GTK_TYPE_POPOVER);
  GType dialog_type = g_type_from_name ("AdwDialog");
  GtkWidget *dialog = dialog_type != 0 ? kiln_test_find (dialog_type, NULL) : NULL;

  for (GList *link = windows; link != NULL; link = link->next)
    if (link->data != self->ui->window && gtk_widget_get_mapped (link->data))
      {
        close_window (self, link->data);
        return TRUE;
      }
  if (dialog != NULL)
    {
      kiln_close_dialog (gtk_widget_get_first_child (dialog));
      return TRUE;
    }

  for (guint i = 0; i < popovers->len; i++)
    if (gtk_popover_get_autohide (popovers->pdata[i]))
      gtk_popover_popdown (popovers->pdata[i]);
  return FALSE;
}

/* Files */

static gboolean
open_file (User *self)
{
  const char *name = CHOOSE (self, files).name;

  g_test_message ("  %s", name);
  kiln_opener_open (self->ui->bench->opener,
                    (const char *[]){ kiln_test_folder_get (self->folder, name), NULL });
  return FALSE;
}

static gboolean
switch_tab (User *self)
{
  AdwTabView *view = kiln_test_find_in (get_tabs (self), ADW_TYPE_TAB_VIEW);
  int count = view != NULL ? adw_tab_view_get_n_pages (view) : 0;

  if (count > 0)
    adw_tab_view_set_selected_page (view, adw_tab_view_get_nth_page (view, pick (self, count)));
  return FALSE;
}

/* Answers the question about the @unsaved things, and returns whether they are to be closed. */
static gboolean
answer (User *self, GPtrArray *unsaved)
{
  gboolean needs_chooser = FALSE;
  guint choice;

  for (guint i = 0; i < unsaved->len; i++)
    needs_chooser |=
        KILN_IS_DOCUMENT (unsaved->pdata[i]) && kiln_document_is_untitled (unsaved->pdata[i]);

  choice = pick (self, needs_chooser ? 2 : 3);
  for (guint i = 0; choice == 1 && i < unsaved->len; i++)
    if (KILN_IS_DOCUMENT (unsaved->pdata[i]))
      kiln_test_texts_give_up (self->texts, unsaved->pdata[i]);

  kiln_test_await (GTK_TYPE_LABEL, "Save Changes?");
  kiln_test_click (
      (const char *[]){ "Cancel", "Discard", unsaved->len > 1 ? "Save All" : "Save" }[choice]);
  return choice > 0;
}

static gboolean
close_tab (User *self)
{
  KilnDocument *document = kiln_tabs_get_document (get_tabs (self));
  g_autoptr (GPtrArray) unsaved = g_ptr_array_new_with_free_func (g_object_unref);

  if (document != NULL && kiln_document_is_modified (document))
    g_ptr_array_add (unsaved, g_object_ref (document));
  gtk_widget_activate_action (GTK_WIDGET (self->ui->window), "win.close-tab", NULL);
  kiln_test_window_draw (self->ui);
  if (unsaved->len > 0 && kiln_test_shows ("Save Changes?") && answer (self, unsaved))
    kiln_wait_until (
        kiln_document_list_find (kiln_workspace_get_documents (self->ui->bench->workspace),
                                 kiln_document_get_path (document)) == NULL);
  return FALSE;
}

static void
start (User *self)
{
  self->ui = kiln_test_window_start ((const char *[]){ NULL });
  self->ui->bench->may_outlive = TRUE;
  kiln_wait_until (kiln_tabs_get_document (get_tabs (self)) != NULL ||
                   kiln_test_shows ("Adding Vectors"));
}

static gboolean
quit (User *self)
{
  g_autoptr (GPtrArray) unsaved = kiln_workspace_dup_unsaved (self->ui->bench->workspace);

  gtk_widget_activate_action (GTK_WIDGET (self->ui->window), "app.quit", NULL);
  if (unsaved->len > 0 && !answer (self, unsaved))
    return FALSE;

  g_ptr_array_set_size (unsaved, 0);
  kiln_wait_until (self->ui->window == NULL);
  kiln_test_window_free (self->ui);
  start (self);
  return FALSE;
}

/* Editing */

static GtkTextBuffer *
move_cursor (User *self, GtkTextView *view, guint selected)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  GtkTextIter start, end;

  gtk_text_buffer_get_iter_at_offset (buffer, &start,
                                      pick (self, gtk_text_buffer_get_char_count (buffer) + 1));
  gtk_text_iter_backward_cursor_position (&start);
  end = start;
  gtk_text_iter_forward_cursor_positions (&end, selected);
  gtk_text_buffer_select_range (buffer, &start, &end);
  gtk_text_view_scroll_mark_onscreen (view, gtk_text_buffer_get_insert (buffer));
  return buffer;
}

static gboolean
edit (User *self)
{
  static const char *const pieces[] = {
    "",   "\n",         "\n\n\n\n\n\n\n\n",        "}",         "/*",
    "ü€", "int x = 1;", "\n#include \"none.h\"\n", "\n#if 0\n",
  };
  GtkTextView *view = get_editor (self);

  if (view == NULL)
    return FALSE;
  gtk_text_buffer_delete_selection (move_cursor (self, view, pick (self, 2) * pick (self, 40)),
                                    TRUE, TRUE);
  g_signal_emit_by_name (view, "insert-at-cursor", CHOOSE (self, pieces));
  return TRUE;
}

/* Most edits break a program, so that undoing them all brings back the ones that run. */
static gboolean
undo (User *self)
{
  GtkTextBuffer *buffer = (GtkTextBuffer *) kiln_tabs_get_document (get_tabs (self));

  while (buffer != NULL && gtk_text_buffer_get_can_undo (buffer))
    gtk_text_buffer_undo (buffer);
  return TRUE;
}

static gboolean
step_through_history (User *self)
{
  GtkTextBuffer *buffer = (GtkTextBuffer *) kiln_tabs_get_document (get_tabs (self));

  for (guint i = buffer != NULL ? 1 + pick (self, 3) : 0; i > 0; i--)
    if (pick (self, 3) == 0)
      gtk_text_buffer_redo (buffer);
    else
      gtk_text_buffer_undo (buffer);
  return TRUE;
}

static gboolean
count_key (guint *n_keys)
{
  ++*n_keys;
  return GDK_EVENT_PROPAGATE;
}

/* These are real keys, which also arrive while a frame is being drawn. */
static gboolean
type (User *self)
{
  static const char *const words[] = { "getglobal", "float4", "twice", "x" };
  const char *word = CHOOSE (self, words);
  GtkTextView *view = get_editor (self);
  GtkWidget *window = GTK_WIDGET (self->ui->window);
  g_autoptr (GSubprocess) keyboard = NULL;
  GtkEventController *counter;
  guint n_keys = 0;

  if (view == NULL)
    return FALSE;

  counter = gtk_event_controller_key_new ();
  gtk_event_controller_set_propagation_phase (counter, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (counter, "key-pressed", G_CALLBACK (count_key), &n_keys);
  gtk_widget_add_controller (window, counter);

  move_cursor (self, view, 0);
  gtk_widget_grab_focus (GTK_WIDGET (view));
  keyboard = g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, NULL, "xdotool", "mousemove", "300", "10",
                               "type", "--delay", pick (self, 2) ? "0" : "8", word, NULL);
  kiln_wait_until (n_keys == strlen (word) || g_subprocess_get_identifier (keyboard) == NULL);
  g_subprocess_wait (keyboard, NULL, NULL);
  gdk_display_sync (gdk_display_get_default ());
  kiln_test_window_draw (self->ui);
  gtk_widget_remove_controller (window, counter);
  return TRUE;
}

/* The rest of the window */

static gboolean
resize (User *self)
{
  gtk_window_set_default_size (GTK_WINDOW (self->ui->window), 1024 + pick (self, 257),
                               600 + pick (self, 201));
  return FALSE;
}

static gboolean
activate (User *self, const char *name)
{
  GActionGroup *actions = G_ACTION_GROUP (self->ui->window);

  g_test_message ("  %s", name);
  if (g_action_group_get_action_enabled (actions, name) &&
      g_action_group_get_action_parameter_type (actions, name) == NULL)
    g_action_group_activate_action (actions, name, NULL);
  return FALSE;
}

static gboolean
save (User *self)
{
  return activate (self, "save");
}

static gboolean
launch (User *self)
{
  static const char *const names[] = { "run", "run", "check", "debug", "step-over", "show-costs" };

  return activate (self, CHOOSE (self, names));
}

static gboolean
stop (User *self)
{
  activate (self, "cancel-recording");
  return activate (self, "cancel-run");
}

static gboolean
use_any_action (User *self)
{
  g_auto (GStrv) names = g_action_group_list_actions (G_ACTION_GROUP (self->ui->window));

  qsort (names, g_strv_length (names), sizeof *names, kiln_compare_strings);
  activate (self, names[pick (self, g_strv_length (names))]);
  return TRUE;
}

static gboolean
is_in_sight (User *self, GtkWidget *control)
{
  GtkWidget *window = GTK_WIDGET (self->ui->window);
  graphene_rect_t place, room;

  return gtk_widget_get_width (control) > 0 &&
         gtk_widget_compute_bounds (control, window, &place) &&
         gtk_widget_compute_bounds (window, window, &room) &&
         graphene_rect_contains_rect (&room, &place);
}

static gboolean
use_any_control (User *self)
{
  const GType types[] = { GTK_TYPE_BUTTON, GTK_TYPE_BUTTON, GTK_TYPE_CHECK_BUTTON,
                          GTK_TYPE_LIST_BOX_ROW };
  g_autoptr (GPtrArray) controls = dup_widgets (self->ui->window, CHOOSE (self, types));
  GtkWidget *control = controls->len > 0 ? controls->pdata[pick (self, controls->len)] : NULL;
  GtkWidget *label = control != NULL ? kiln_test_find_in (control, GTK_TYPE_LABEL) : NULL;

  /* No user can click a button outside the screen, where GTK 4.8 finds no monitor for its menu. */
  if (control == NULL || !is_in_sight (self, control) ||
      gtk_widget_get_ancestor (control, GTK_TYPE_WINDOW_CONTROLS) != NULL)
    return FALSE;

  g_test_message ("  %s", label != NULL ? gtk_label_get_text (GTK_LABEL (label))
                                        : gtk_widget_get_tooltip_text (control) ?: "");
  if (GTK_IS_BUTTON (control))
    g_signal_emit_by_name (control, "clicked");
  else
    gtk_widget_activate (control);

  /* A tab's button closes it in an idle, and no user is quicker than that. */
  kiln_test_window_draw (self->ui);
  return TRUE;
}

static gboolean
await_builds (User *self)
{
  kiln_test_bench_settle (self->ui->bench);
  return FALSE;
}

static const struct
{
  const char *name;
  Act act;
  guint weight;
} acts[] = {
  { "open", open_file, 10 },
  { "switch", switch_tab, 10 },
  { "edit", edit, 8 },
  { "type", type, 6 },
  { "undo", undo, 8 },
  { "close", close_tab, 6 },
  { "resize", resize, 6 },
  { "launch", launch, 8 },
  { "stop", stop, 5 },
  { "action", use_any_action, 16 },
  { "wait", await_builds, 3 },
  { "control", use_any_control, 13 },
  { "history", step_through_history, 4 },
  { "save", save, 1 },
  { "quit", quit, 1 },
};

static void
assert_editor_has_room (User *self)
{
  GtkWidget *view = (GtkWidget *) get_editor (self);

  if (view == NULL)
    return;
  g_assert_cmpint (gtk_widget_get_width (view), >=, 100);
  g_assert_cmpint (gtk_widget_get_height (view), >=, 20);
}

static void
act_at_random (User *self, guint number)
{
  guint total = 0, index = 0;
  gboolean may_have_edited;

  for (gsize i = 0; i < G_N_ELEMENTS (acts); i++)
    total += acts[i].weight;
  for (guint lot = pick (self, total); lot >= acts[index].weight; index++)
    lot -= acts[index].weight;

  g_test_message ("%u: %s", number, acts[index].name);
  may_have_edited = acts[index].act (self);

  /* Half of the actions come before the one before them has been drawn. */
  if (pick (self, 2) == 0)
    {
      kiln_test_window_draw (self->ui);
      assert_editor_has_room (self);
    }
  kiln_wait_until (!dismiss (self) && !kiln_opener_is_busy (self->ui->bench->opener) &&
                   !kiln_writes_are_pending ());
  kiln_test_texts_check (self->texts, kiln_workspace_get_documents (self->ui->bench->workspace),
                         may_have_edited);
}

static guint
read_setting (const char *variable, guint otherwise)
{
  return g_getenv (variable) != NULL ? g_ascii_strtoull (g_getenv (variable), NULL, 10) : otherwise;
}

static void
test_random_use (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (read_setting ("KILN_RANDOM_SEED", DEFAULT_SEED));
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnTestFolder) vendors = kiln_test_folder_new ();
  g_autoptr (KilnTestTexts) texts = kiln_test_texts_new ();
  g_autoptr (GPtrArray) choosers = g_ptr_array_new_with_free_func (g_object_unref);
  User self = { random, folder, NULL, texts, choosers };

  if (!kiln_test_register (vendors, "quick"))
    return;

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autoptr (GString) text = g_string_new (files[i].start);

      for (guint j = 0; j < 60; j++)
        g_string_append (text, files[i].repeated);
      kiln_test_folder_write (folder, files[i].name, g_string_append (text, files[i].end)->str);
    }
  g_assert_no_errno (g_chdir (folder->path));

  start (&self);
  for (guint i = 1; i <= read_setting ("KILN_RANDOM_ACTIONS", DEFAULT_N_ACTIONS); i++)
    act_at_random (&self, i);
  gtk_window_destroy (GTK_WINDOW (self.ui->window));
  kiln_test_window_free (self.ui);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/random-use/window", test_random_use);
  return g_test_run ();
}
