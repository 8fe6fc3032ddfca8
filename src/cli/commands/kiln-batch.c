#include "config.h"

#include "cli/commands/kiln-batch.h"

#include <glib/gi18n.h>
#include <signal.h>

#include "cli/base/kiln-await.h"
#include "cli/base/kiln-console.h"

/* A short limit on the build must not keep a healthy driver from loading. */
#define MIN_LOAD_TIMEOUT 5.0

/* Hosts that answer within this time do their work side by side with the devices here. */
#define HOST_PATIENCE_MS 2000

KilnBatch *
kiln_batch_new (const KilnCliArguments *arguments)
{
  KilnBatch *self = g_new0 (KilnBatch, 1);

  /* A limit on the size of files must only lose the cache. */
  (void) signal (SIGXFSZ, SIG_IGN);

  self->arguments = arguments;
  self->engine = kiln_engine_new ();
  if (arguments->timeout > 0)
    kiln_engine_set_load_timeout (self->engine, MAX (arguments->timeout, MIN_LOAD_TIMEOUT));
  for (guint i = 0; i < arguments->hosts->len; i++)
    kiln_engine_add_host (self->engine, arguments->hosts->pdata[i]);
  self->texts = kiln_unsaved_texts_new ();
  self->early_devices = g_ptr_array_new_with_free_func (g_object_unref);
  self->complaints = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->timeout = arguments->timeout > 0 ? arguments->timeout : KILN_DEFAULT_TIMEOUT;
  self->flags = arguments->no_cache ? KILN_BUILD_FLAGS_NO_CACHE : KILN_BUILD_FLAGS_NONE;
  return self;
}

void
kiln_batch_free (KilnBatch *self)
{
  kiln_await_workers (self->engine);
  if (self->is_discovering)
    g_object_unref (kiln_await (&self->discovery));
  g_ptr_array_unref (self->early_devices);
  g_object_unref (self->engine);
  g_object_unref (self->texts);
  g_hash_table_unref (self->complaints);
  g_free (self);
}

void
kiln_batch_worsen (KilnBatch *self, KilnExit status)
{
  self->status = MAX (self->status, status);
}

void
kiln_batch_complain (KilnBatch *self, KilnExit status, const char *message)
{
  if (g_hash_table_add (self->complaints, g_strdup (message)))
    kiln_complain ("%s", message);
  kiln_batch_worsen (self, status);
}

void
kiln_batch_fail (KilnBatch *self, const GError *error)
{
  kiln_batch_complain (self, kiln_exit_for_error (error), error->message);
}

static gboolean
check_trust (const KilnInput *input, GError **error)
{
  GPtrArray *items = kiln_roster_get_items (input->roster);
  KilnProject *project = kiln_program_get_project (input->program);

  for (guint i = 0; i < items->len; i++)
    {
      const KilnRosterItem *item = items->pdata[i];

      if (item->held_back == NULL)
        continue;
      g_set_error (
          error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
          project != NULL && kiln_project_get_capture (project) != NULL
              ? _ ("The application in %s built with options that Kiln does not know to be harmless: %s\n"
                   "A driver may read or write files because of them. If you made the capture yourself, or trust whoever did, add --trust.")
              : _ ("%s has options that Kiln does not know to be harmless: %s\n"
                   "A driver may read or write files because of them. To send them, add --trust."),
          input->name, item->held_back);
      return FALSE;
    }
  return TRUE;
}

void
kiln_batch_tell_lingering (const char *hint, gpointer unused)
{
  if (hint != NULL)
    kiln_complain ("%s %s", hint, _ ("Ctrl+C stops it, and “clkiln trace” shows where it spins."));
}

GPtrArray *
kiln_batch_load_file (KilnBatch *self, const char *file, GError **error)
{
  g_autoptr (GPtrArray) inputs = kiln_input_load (file, self->arguments, self->texts, error);

  for (guint i = 0; inputs != NULL && i < inputs->len; i++)
    if (!check_trust (inputs->pdata[i], error))
      return NULL;
  return g_steal_pointer (&inputs);
}

/* Adds the programs of @input that the command works on. */
static gboolean
add_programs (KilnBatch *self, GPtrArray *inputs, const KilnInput *input, GError **error)
{
  GPtrArray *programs;
  KilnInput *chosen;

  if ((self->arguments->allowed & (KILN_FLAGS_KERNEL | KILN_FLAGS_SETUP)) != 0)
    {
      if ((chosen = kiln_input_choose_by_flags (input, self->arguments, error)) != NULL)
        g_ptr_array_add (inputs, chosen);
      return chosen != NULL;
    }

  if ((self->arguments->allowed & KILN_FLAGS_PROGRAM_NAMES) == 0)
    g_ptr_array_add (inputs, kiln_input_for_item (input, input->item));
  else if ((programs = kiln_input_list_programs (input, self->arguments, error)) != NULL)
    g_ptr_array_extend_and_steal (inputs, programs);
  else
    return FALSE;
  return TRUE;
}

GPtrArray *
kiln_batch_load_inputs (KilnBatch *self)
{
  GPtrArray *inputs = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_input_free);

  for (char **file = (char **) self->arguments->operands->pdata; *file != NULL; file++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GPtrArray) loaded = kiln_input_load (*file, self->arguments, self->texts, &error);

      if (loaded == NULL)
        kiln_batch_complain (self, KILN_EXIT_USAGE, error->message);

      /* The profiles that are harmless are built even if another is not. */
      for (guint i = 0; loaded != NULL && i < loaded->len; i++)
        if (!check_trust (loaded->pdata[i], &error) ||
            !add_programs (self, inputs, loaded->pdata[i], &error))
          {
            kiln_batch_complain (self, KILN_EXIT_USAGE, error->message);
            g_clear_error (&error);
          }
    }
  return inputs;
}

static const char *const *
get_preferred_devices (const KilnInput *input)
{
  return kiln_open_project_get_devices (kiln_program_get_owner (input->program));
}

/* Whoever gives --host may well expect the work to be done there. */
static void
mention_if_unused (KilnBatch *self, const char *host, GPtrArray *patterns)
{
  g_autofree char *message = NULL;

  for (guint i = 0; i < patterns->len; i++)
    if (patterns->pdata[i] != NULL && kiln_host_may_match (host, patterns->pdata[i]))
      return;

  message = g_strdup_printf (_ ("No device of “%s” is chosen. To use them, add -d %s or -d all."),
                             host, host);
  kiln_batch_complain (self, KILN_EXIT_OK, message);
}

void
kiln_batch_start_discovery (KilnBatch *self, GPtrArray *inputs)
{
  g_autoptr (GPtrArray) patterns = g_ptr_array_new ();

  g_ptr_array_extend (patterns, self->arguments->devices, NULL, NULL);
  for (guint i = 0; self->arguments->devices->len == 0 && i < inputs->len; i++)
    {
      const char *const *preferred = get_preferred_devices (inputs->pdata[i]);

      if (*preferred == NULL)
        g_ptr_array_add (patterns, NULL);
      for (; *preferred != NULL; preferred++)
        g_ptr_array_add (patterns, (gpointer) *preferred);
    }

  if (self->arguments->witness != NULL)
    g_ptr_array_add (patterns, (gpointer) self->arguments->witness);
  if (self->arguments->rival != NULL)
    g_ptr_array_add (patterns, (gpointer) self->arguments->rival);
  for (guint i = 0; i < self->arguments->hosts->len; i++)
    mention_if_unused (self, self->arguments->hosts->pdata[i], patterns);

  /* Any other device may serve to keep a reduced program valid. */
  if ((self->arguments->allowed & KILN_FLAGS_REDUCE) != 0)
    g_ptr_array_add (patterns, (gpointer) "all");

  kiln_engine_discover_async (self->engine, (const char *const *) patterns->pdata, patterns->len,
                              NULL, kiln_await_store, &self->discovery);
  self->is_discovering = TRUE;

  self->n_inputs = inputs->len;
  self->input_number = 1;
  self->start = g_get_monotonic_time ();
}

static void
finish_discovery (KilnBatch *self)
{
  if (!self->is_discovering)
    return;

  kiln_engine_discover_finish (self->engine, kiln_await (&self->discovery), NULL);
  g_clear_object (&self->discovery);
  self->is_discovering = FALSE;
}

void
kiln_batch_discover (KilnBatch *self, GPtrArray *inputs)
{
  kiln_batch_start_discovery (self, inputs);
  finish_discovery (self);
}

static KilnDeviceChoice *
choose_remaining (KilnBatch *self, const char *const *preferred)
{
  KilnDeviceChoice *choice =
      kiln_device_list_choose (kiln_engine_get_devices (self->engine),
                               (const char *const *) self->arguments->devices->pdata, preferred);

  for (guint i = 0; i < self->early_devices->len; i++)
    g_ptr_array_remove (choice->devices, self->early_devices->pdata[i]);
  return choice;
}

static void
on_out_of_patience (gpointer source_id)
{
  *(guint *) source_id = 0;
}

KilnDeviceChoice *
kiln_batch_choose_early_devices (KilnBatch *self)
{
  guint patience;

  /* A default or a fallback can be told only once everything has answered. */
  if (!self->is_discovering || self->arguments->hosts->len == 0 ||
      self->arguments->devices->len == 0)
    return NULL;

  patience = g_timeout_add_once (HOST_PATIENCE_MS, on_out_of_patience, &patience);
  while (self->discovery == NULL)
    {
      g_autoptr (KilnDeviceChoice) choice = patience == 0 ? choose_remaining (self, NULL) : NULL;

      if (choice != NULL && choice->devices->len > 0)
        {
          g_ptr_array_set_size (choice->missing, 0);
          for (guint i = 0; i < choice->devices->len; i++)
            g_ptr_array_add (self->early_devices, g_object_ref (choice->devices->pdata[i]));
          return g_steal_pointer (&choice);
        }
      g_main_context_iteration (NULL, TRUE);
    }
  g_clear_handle_id (&patience, g_source_remove);
  return NULL;
}

KilnDeviceChoice *
kiln_batch_choose_devices (KilnBatch *self, const KilnInput *input)
{
  KilnDeviceChoice *choice;

  finish_discovery (self);
  choice = choose_remaining (self, get_preferred_devices (input));
  g_ptr_array_set_size (self->early_devices, 0);

  for (guint i = 0; i < choice->skipped->len; i++)
    {
      const KilnAbsence *absence = choice->skipped->pdata[i];
      g_autofree char *message = g_strdup_printf (
          /* Translators: a project's file, and sentences on the device */
          _ ("%s prefers a device that is absent. %s"), input->name, absence->reason);

      kiln_batch_complain (self, KILN_EXIT_OK, message);
    }
  for (guint i = 0; i < choice->missing->len; i++)
    kiln_batch_complain (self, KILN_EXIT_DRIVER,
                         ((const KilnAbsence *) choice->missing->pdata[i])->reason);
  return choice;
}

KilnDeviceChoice *
kiln_batch_choose_runners (KilnBatch *self, const KilnInput *input)
{
  KilnDeviceChoice *choice = kiln_batch_choose_devices (self, input);
  g_auto (GStrv) reasons = kiln_device_choice_keep_runners (choice);

  for (char **reason = reasons; *reason != NULL; reason++)
    kiln_batch_complain (self, choice->devices->len > 0 ? KILN_EXIT_OK : KILN_EXIT_DRIVER, *reason);
  return choice;
}
