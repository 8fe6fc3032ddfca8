#include "kiln-test-bench.h"

#include <stdio.h>
#include <stdlib.h>

#include "ui/app/kiln-application.h"

#define POLLING_MS 20
#define PATIENCE (120 * G_TIME_SPAN_SECOND)
#define ENVIRONMENT_KEY "kiln-test-environment"

/* The engine that the last bench left, and the environment in which it found its drivers. Loading
 * the drivers, and PoCL's first build in a process, cost more than most tests do. */
static struct
{
  KilnEngine *engine;
  GStrv environment;
} warm;

/* The drivers that the program has set, and the folder in which they are registered. */
static struct
{
  GStrv names;
  KilnTestFolder *folder;
} own;

/* GLib's libraries warn about the bare machine. The toolkit's warnings are Kiln's misuse. */
static gboolean
is_fatal (const char *domain, GLogLevelFlags level)
{
  static const char *const strict[] = { G_LOG_DOMAIN, "GLib-GObject",  "Gtk",     "Gdk", "Gsk",
                                        "Pango",      "GtkSourceView", "Adwaita", NULL };

  return (level & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL)) != 0 ||
         ((level & G_LOG_LEVEL_WARNING) != 0 && domain != NULL && g_strv_contains (strict, domain));
}

/* libadwaita 1.7 measures the heading of an alert for less than its width, whatever Kiln does. */
static gboolean
is_about_an_alerts_heading (const char *message)
{
  void *label;

  return sscanf (message, "Trying to measure GtkLabel %p for width", &label) == 1 &&
         gtk_widget_has_css_class (label, "title-2") &&
         gtk_widget_get_ancestor (label, g_type_from_name ("AdwAlertDialog")) != NULL;
}

/* The toolkit's messages are structured, and pass by any log handler. */
static GLogWriterOutput
write_log (GLogLevelFlags level, const GLogField *fields, gsize n_fields, gpointer user_data)
{
  GLogWriterOutput output = g_log_writer_default (level, fields, n_fields, NULL);

  for (gsize i = 0; i < n_fields; i++)
    if (g_str_equal (fields[i].key, "MESSAGE") && is_about_an_alerts_heading (fields[i].value))
      return output;

  for (gsize i = 0; i < n_fields; i++)
    if (g_str_equal (fields[i].key, "GLIB_DOMAIN") && is_fatal (fields[i].value, level))
      g_abort ();
  return output;
}

static void
drop_warm_engine (void)
{
  g_clear_object (&warm.engine);
  g_clear_pointer (&warm.environment, g_strfreev);
}

void
kiln_test_init (int *argc, char ***argv)
{
  g_test_init (argc, argv, NULL);
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL);
  g_log_set_default_handler (g_log_default_handler, NULL);
  g_log_set_writer_func (write_log, NULL, NULL);
  gtk_init ();
  gtk_source_init ();
  g_assert_cmpint (atexit (drop_warm_engine), ==, 0);

  /* Its class registers the resources. */
  g_type_class_unref (g_type_class_ref (KILN_TYPE_APPLICATION));
}

static gboolean
wake (gpointer user_data)
{
  return G_SOURCE_CONTINUE;
}

/* A condition may walk all widgets, so it is tried only after an event, or now and then. */
void
kiln_test_turn_loop (gint64 start, const char *awaited)
{
  guint timeout;

  if (g_get_monotonic_time () - start > PATIENCE)
    g_error ("Waited in vain at %s", awaited);

  timeout = g_timeout_add (POLLING_MS, wake, NULL);
  g_main_context_iteration (NULL, TRUE);
  g_source_remove (timeout);
}

void
kiln_test_count (guint *counter)
{
  ++*counter;
}

static void
drop_own_drivers (void)
{
  g_clear_pointer (&own.names, g_strfreev);
  g_clear_pointer (&own.folder, kiln_test_folder_free);
}

void
kiln_test_set_drivers (const char *names)
{
  if (strstr (names, "oclgrind") != NULL &&
      !g_str_equal (kiln_test_get_quick_driver (), "oclgrind"))
    return;

  own.names = g_strsplit (names, " ", -1);
  own.folder = kiln_test_folder_new ();
  g_assert_cmpint (atexit (drop_own_drivers), ==, 0);
}

/* A registration ends with its test, so the first bench of each test renews it. */
static void
register_own_drivers (void)
{
  if (own.names == NULL || g_getenv ("OCL_ICD_VENDORS") != NULL)
    return;

  for (char **name = own.names; *name != NULL; name++)
    g_assert_true (kiln_test_register (own.folder, *name));
}

const char *
kiln_test_get_default_driver (void)
{
  const char *vendors = g_getenv ("OCL_ICD_VENDORS");

  if (own.names == NULL || (vendors != NULL && !g_str_has_prefix (vendors, own.folder->path)))
    return "pocl";
  return own.names[0];
}

KilnTestFolder *
kiln_test_use_fake_driver (void)
{
  KilnTestFolder *folder = kiln_test_folder_new ();

  g_assert_true (kiln_test_register (folder, "pocl"));
  kiln_test_register (folder, "fake");
  return folder;
}

/* Hosts are a test's own, and end with it. */
static void
keep_warm (KilnEngine *engine, const char *const *environment)
{
  if (*kiln_engine_get_hosts (engine) != NULL ||
      g_list_model_get_n_items (G_LIST_MODEL (kiln_engine_get_devices (engine))) == 0)
    return;

  drop_warm_engine ();
  warm.engine = g_object_ref (engine);
  warm.environment = g_strdupv ((GStrv) environment);
}

KilnWorkspace *
kiln_test_make_workspace (void)
{
  g_auto (GStrv) environment = NULL;
  g_autoptr (KilnEngine) engine = NULL;
  KilnWorkspace *workspace;
  gboolean is_warm;

  register_own_drivers ();
  environment = g_get_environ ();
  is_warm = warm.engine != NULL && g_strv_equal ((const char *const *) environment,
                                                 (const char *const *) warm.environment);
  engine = is_warm ? g_steal_pointer (&warm.engine) : kiln_engine_new ();
  workspace = kiln_workspace_new (engine);
  if (!is_warm)
    kiln_device_selection_search (kiln_workspace_get_devices (workspace));
  g_object_set_data_full (G_OBJECT (workspace), ENVIRONMENT_KEY, g_steal_pointer (&environment),
                          (GDestroyNotify) g_strfreev);
  return workspace;
}

KilnTestBench *
kiln_test_bench_new_for (KilnWorkspace *workspace, KilnOpener *opener)
{
  KilnTestBench *self = g_new0 (KilnTestBench, 1);

  kiln_engine_set_load_timeout (kiln_workspace_get_engine (workspace), KILN_DEFAULT_TIMEOUT);
  self->workspace = g_object_ref (workspace);
  self->opener = g_object_ref (opener);
  self->scheduler = kiln_workspace_get_scheduler (workspace);
  self->problems = kiln_workspace_get_problems (workspace);
  self->devices = kiln_workspace_get_devices (workspace);

  self->folder = kiln_test_folder_new ();
  kiln_test_folder_write (self->folder, "main.cl",
                          "// Doubles each value.\n"
                          "#include \"lib/outer.h\"\n"
                          "kernel void run(global float *out)\n"
                          "{\n"
                          "\tout[0] = /* größe */ twice(out[0]);\n"
                          "}\n");
  kiln_test_folder_write (self->folder, "lib/outer.h",
                          "#include \"inner.h\"\n"
                          "float twice(float x) { return scale(x, 2.0f); }\n");
  kiln_test_folder_write (self->folder, "lib/inner.h",
                          "float scale(float value, float factor)\n"
                          "{\n"
                          "  return value * factor;\n"
                          "}\n");
  return self;
}

KilnTestBench *
kiln_test_bench_new (void)
{
  g_autoptr (KilnWorkspace) workspace = kiln_test_make_workspace ();
  g_autoptr (KilnOpener) opener = g_object_ref (kiln_workspace_get_opener (workspace));
  KilnTestBench *self = kiln_test_bench_new_for (workspace, opener);

  kiln_test_bench_use_devices (self, kiln_test_get_default_driver ());
  return self;
}

void
kiln_test_bench_free (KilnTestBench *self)
{
  KilnWorkspace *workspace = self->workspace;
  const char *const *environment = g_object_get_data (G_OBJECT (workspace), ENVIRONMENT_KEY);

  if (environment != NULL && !kiln_device_selection_is_searching (self->devices))
    keep_warm (kiln_workspace_get_engine (workspace), environment);

  if (self->may_outlive)
    workspace = NULL;
  else
    g_object_add_weak_pointer (G_OBJECT (workspace), (gpointer *) &workspace);
  g_object_unref (self->opener);
  g_object_unref (self->workspace);
  kiln_wait_until (workspace == NULL);

  kiln_test_folder_free (self->folder);
  g_free (self);
}

const char *
kiln_test_bench_path (KilnTestBench *self, const char *name)
{
  return kiln_test_folder_get (self->folder, name);
}

void
kiln_test_bench_settle (KilnTestBench *self)
{
  kiln_wait_until (
      !kiln_opener_is_busy (self->opener) && !kiln_device_selection_is_searching (self->devices) &&
      !kiln_scheduler_is_waiting (self->scheduler) && !kiln_scheduler_is_busy (self->scheduler));
}

KilnDocument *
kiln_test_bench_open (KilnTestBench *self, const char *name)
{
  const char *paths[] = { kiln_test_bench_path (self, name), NULL };

  kiln_opener_open (self->opener, paths);
  kiln_test_bench_settle (self);
  return kiln_document_list_find (kiln_workspace_get_documents (self->workspace), paths[0]);
}

void
kiln_test_bench_use_devices (KilnTestBench *self, const char *patterns)
{
  g_auto (GStrv) list = g_strsplit (patterns, " ", -1);

  kiln_device_selection_set_patterns (self->devices, (const char *const *) list);
  kiln_test_bench_settle (self);
}

KilnProgram *
kiln_test_bench_get_program (KilnTestBench *self)
{
  return kiln_program_list_get_active (kiln_workspace_get_programs (self->workspace));
}

static gpointer
borrow_item (gpointer model, guint index)
{
  g_autoptr (GObject) item = g_list_model_get_item (model, index);

  g_assert_nonnull (item);
  return item;
}

KilnResult *
kiln_test_bench_get_result (KilnTestBench *self, guint index)
{
  return borrow_item (kiln_scheduler_get_results (self->scheduler), index);
}

KilnBuild *
kiln_test_bench_get_build (KilnTestBench *self)
{
  return kiln_result_get_build (kiln_test_bench_get_result (self, 0));
}

KilnProblem *
kiln_test_bench_get_problem (KilnTestBench *self, guint index)
{
  return borrow_item (self->problems, index);
}

guint
kiln_test_bench_count_problems (KilnTestBench *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->problems));
}

void
kiln_test_replace (KilnDocument *document, const char *old, const char *new)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (document);
  GtkTextIter top, start, end;

  gtk_text_buffer_get_start_iter (buffer, &top);
  start = end = top;
  if (*old != '\0')
    g_assert_true (gtk_text_iter_forward_search (&top, old, 0, &start, &end, NULL));
  gtk_text_buffer_delete (buffer, &start, &end);
  gtk_text_buffer_insert (buffer, &start, new, -1);
}

char *
kiln_test_dup_text (gpointer buffer)
{
  char *text;

  g_object_get (buffer, "text", &text, NULL);
  return text;
}

gboolean
kiln_test_text_contains (gpointer buffer, const char *part)
{
  g_autofree char *text = kiln_test_dup_text (buffer);

  return strstr (text, part) != NULL;
}

void
kiln_test_assert_text (gpointer buffer, const char *expected)
{
  g_autofree char *text = kiln_test_dup_text (buffer);

  g_assert_cmpstr (text, ==, expected);
}

char *
kiln_test_dup_file (const char *path)
{
  g_autoptr (GError) error = NULL;
  char *contents;

  g_file_get_contents (path, &contents, NULL, &error);
  g_assert_no_error (error);
  return contents;
}

void
kiln_test_assert_file (const char *path, const char *expected)
{
  g_autofree char *text = kiln_test_dup_file (path);

  g_assert_cmpstr (text, ==, expected);
}

void
kiln_test_assert_options (KilnProgram *program, const char *expected)
{
  g_autoptr (KilnOptions) options = kiln_program_dup_options (program);
  g_autofree char *string = kiln_options_to_string (options, NULL);

  g_assert_cmpstr (string, ==, expected);
}
