#include "config.h"

#include "ui/features/capture/kiln-capture-browser.h"

#include <glib/gi18n.h>

#include "core/cook/kiln-kernel-place.h"
#include "core/kiln-memory.h"
#include "workbench/captures/kiln-recorded-log.h"

struct _KilnCaptureBrowser
{
  GObject parent_instance;

  KilnCaptureModels models;
  KilnRecordedLog *log;
  GPtrArray *captures; /* The current KilnOpenCapture is the last. */

  /* The editor is to show one of these, as soon as the active program tells where it is. */
  char *wanted_kernel;
  gboolean wants_error;
};

G_DEFINE_FINAL_TYPE (KilnCaptureBrowser, kiln_capture_browser, G_TYPE_OBJECT)

enum
{
  SWITCHED,
  LAUNCH_OPENED,
  KERNEL_SHOWN,
  LOG_WANTED,
  FAILED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

KilnOpenCapture *
kiln_capture_browser_get_current (KilnCaptureBrowser *self)
{
  return self->captures->len > 0 ? self->captures->pdata[self->captures->len - 1] : NULL;
}

static gboolean
has_program (gconstpointer capture, gconstpointer program)
{
  return program != NULL &&
         kiln_program_get_owner (kiln_open_capture_get_program ((KilnOpenCapture *) capture)) ==
             kiln_program_get_owner ((KilnProgram *) program);
}

static gboolean
is_open (KilnCaptureBrowser *self, KilnOpenCapture *capture)
{
  KilnProject *project = kiln_program_get_project (kiln_open_capture_get_program (capture));

  return has_program (capture, kiln_program_list_find_project (self->models.programs,
                                                               kiln_project_get_path (project)));
}

/* A restored session may hold a capture whose programs have not been active yet. */
static void
add_open_captures (KilnCaptureBrowser *self)
{
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->models.programs)); i++)
    {
      g_autoptr (KilnProgram) program =
          g_list_model_get_item (G_LIST_MODEL (self->models.programs), i);

      if (kiln_program_get_capture (program) != NULL &&
          !g_ptr_array_find_with_equal_func (self->captures, program, has_program, NULL))
        g_ptr_array_insert (
            self->captures, 0,
            kiln_open_capture_new (program, self->models.scheduler, self->models.devices));
    }
}

static void
follow_programs (KilnCaptureBrowser *self)
{
  KilnProgram *active = kiln_program_list_get_active (self->models.programs);
  g_autoptr (KilnOpenCapture) old = NULL;
  guint index;

  g_set_object (&old, kiln_capture_browser_get_current (self));
  if (g_ptr_array_find_with_equal_func (self->captures, active, has_program, &index))
    g_ptr_array_add (self->captures, g_ptr_array_steal_index (self->captures, index));
  else if (kiln_program_get_capture (active) != NULL)
    g_ptr_array_add (self->captures,
                     kiln_open_capture_new (active, self->models.scheduler, self->models.devices));

  add_open_captures (self);
  for (guint i = self->captures->len; i-- > 0;)
    if (!has_program (self->captures->pdata[i], active) &&
        !is_open (self, self->captures->pdata[i]))
      g_ptr_array_remove_index (self->captures, i);
  if (old != kiln_capture_browser_get_current (self))
    g_signal_emit (self, signals[SWITCHED], 0);
}

static void
forget_wishes (KilnCaptureBrowser *self)
{
  g_clear_pointer (&self->wanted_kernel, g_free);
  self->wants_error = FALSE;
}

static void
on_setup_edited (KilnCaptureBrowser *self)
{
  KilnOpenCapture *current = kiln_capture_browser_get_current (self);

  if (current != NULL && has_program (current, kiln_setup_form_get_program (self->models.form)))
    kiln_open_capture_note_setup_edited (current);
}

static void
show_kernel (KilnCaptureBrowser *self)
{
  KilnCooked *cooked = kiln_scheduler_get_cooked (self->models.scheduler);
  g_autoptr (KilnDiagnostic) marker = NULL;
  g_autofree char *kernel = NULL;

  if (self->wanted_kernel == NULL || cooked == NULL)
    return;

  kernel = g_steal_pointer (&self->wanted_kernel);
  marker = kiln_diagnostic_new (KILN_SEVERITY_NOTE, "");
  kiln_cooked_place_at_kernel (cooked, kernel, marker);
  if (marker->place.path == NULL || marker->place.line == 0)
    return;

  kiln_opener_show (self->models.opener, marker->place.path,
                    kiln_place_get_position (&marker->place));
  g_signal_emit (self, signals[KERNEL_SHOWN], 0, kernel);
}

static void
show_error (KilnCaptureBrowser *self)
{
  KilnPosition position;
  const char *path = self->wants_error ? kiln_recorded_log_find_error (self->log, &position) : NULL;

  if (path == NULL)
    return;

  forget_wishes (self);
  kiln_opener_show (self->models.opener, path, position);
}

/* Returns the program of @item, or NULL after telling why the capture no longer has it. */
static KilnProgram *
find_program (KilnCaptureBrowser *self, KilnCaptureItem *item)
{
  KilnProgram *any = kiln_open_capture_get_program (kiln_capture_browser_get_current (self));
  const KilnRecordedLaunch *launch = kiln_capture_item_get_launch (item);
  const char *name = kiln_capture_item_get_program (item);
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnSetup) setup =
      launch != NULL ? kiln_project_dup_setup (kiln_program_get_project (any), launch->setup, NULL)
                     : NULL;
  KilnProgram *program = NULL;

  if (launch != NULL && setup == NULL)
    g_set_error (&error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 _ ("The set-up “%s” is gone, or cannot be read"), launch->setup);
  else
    program = name != NULL ? kiln_program_find_sibling (any, name, &error) : g_object_ref (any);
  if (error != NULL)
    g_signal_emit (self, signals[FAILED], 0, error->message);
  return program;
}

static gboolean
open_item (KilnCaptureBrowser *self, KilnCaptureItem *item)
{
  g_autoptr (KilnProgram) program = find_program (self, item);
  const KilnRecordedLaunch *launch = kiln_capture_item_get_launch (item);

  if (program == NULL)
    return FALSE;

  kiln_program_list_activate (self->models.programs, program);
  kiln_opener_show (self->models.opener, kiln_program_get_entry (program), (KilnPosition){ 0 });
  self->wants_error = launch == NULL;
  kiln_take_string (&self->wanted_kernel, launch != NULL ? g_strdup (launch->kernel) : NULL);
  show_error (self);
  show_kernel (self);
  if (launch != NULL)
    {
      kiln_setup_form_choose (self->models.form, launch->setup);
      g_signal_emit (self, signals[LAUNCH_OPENED], 0, kiln_capture_item_differs (item));
    }
  return TRUE;
}

void
kiln_capture_browser_open (KilnCaptureBrowser *self, KilnCaptureItem *item)
{
  open_item (self, item);
}

void
kiln_capture_browser_open_log (KilnCaptureBrowser *self, KilnCaptureItem *item)
{
  g_autofree char *path = NULL;

  if (open_item (self, item))
    path =
        kiln_program_dup_recorded_log_path (kiln_program_list_get_active (self->models.programs));
  if (path != NULL)
    g_signal_emit (self, signals[LOG_WANTED], 0, path);
}

static void
kiln_capture_browser_finalize (GObject *object)
{
  KilnCaptureBrowser *self = KILN_CAPTURE_BROWSER (object);

  g_free (self->wanted_kernel);
  g_ptr_array_unref (self->captures);
  g_object_unref (self->log);

  G_OBJECT_CLASS (kiln_capture_browser_parent_class)->finalize (object);
}

static void
kiln_capture_browser_class_init (KilnCaptureBrowserClass *klass)
{
  GType type = G_TYPE_FROM_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_capture_browser_finalize;

  signals[SWITCHED] =
      g_signal_new ("switched", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[LAUNCH_OPENED] = g_signal_new ("launch-opened", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                         NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
  signals[KERNEL_SHOWN] = g_signal_new ("kernel-shown", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                        NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[LOG_WANTED] = g_signal_new ("log-wanted", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                      G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[FAILED] = g_signal_new ("failed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
kiln_capture_browser_init (KilnCaptureBrowser *self)
{
  self->captures = g_ptr_array_new_with_free_func (g_object_unref);
}

KilnCaptureBrowser *
kiln_capture_browser_new (const KilnCaptureModels *models)
{
  KilnCaptureBrowser *self = g_object_new (KILN_TYPE_CAPTURE_BROWSER, NULL);
  KilnRecordedLog *log = kiln_recorded_log_new (models->scheduler, models->problems);
  const struct
  {
    gpointer source;
    const char *signal;
    void (*handler) (KilnCaptureBrowser *self);
  } causes[] = {
    { models->programs, "notify::active", forget_wishes },
    { models->programs, "notify::active", follow_programs },
    { models->programs, "items-changed", follow_programs },
    { kiln_scheduler_get_texts (models->scheduler), "edited", forget_wishes },
    { models->scheduler, "cooked", show_kernel },
    { models->form, "edited", on_setup_edited },
    { log, "shown", show_error },
  };

  self->models = *models;
  self->log = log;
  for (gsize i = 0; i < G_N_ELEMENTS (causes); i++)
    g_signal_connect_object (causes[i].source, causes[i].signal, G_CALLBACK (causes[i].handler),
                             self, G_CONNECT_SWAPPED);
  return self;
}

KilnDeviceSelection *
kiln_capture_browser_get_devices (KilnCaptureBrowser *self)
{
  return self->models.devices;
}
