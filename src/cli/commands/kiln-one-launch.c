#include "config.h"

#include "cli/commands/kiln-one-launch.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-await.h"
#include "cli/commands/kiln-run-suite.h"
#include "core/source/kiln-text.h"

#define MAX_LISTED 10

char *
kiln_setup_names_join (const char *const *names)
{
  return kiln_names_join (names, MAX_LISTED);
}

static gboolean
check_one_setup (GPtrArray *setups, GError **error)
{
  g_autofree const char **names = g_new0 (const char *, setups->len + 1);
  g_autofree char *list = NULL;

  if (setups->len == 1)
    return TRUE;

  for (guint i = 0; i < setups->len; i++)
    {
      const KilnSetup *setup = setups->pdata[i];

      names[i] = setup->name != NULL ? setup->name : setup->kernel;
    }
  list = kiln_setup_names_join (names);
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
               _ ("This command takes one set-up, so choose one of these with --setup: %s"), list);
  return FALSE;
}

static gboolean
choose (KilnOneLaunch *self, KilnBatch *batch, GError **error)
{
  g_autoptr (GPtrArray) suites = kiln_suites_load (batch);
  KilnSuite *suite = suites->pdata[0];

  if (suites->len > 1)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                   _ ("“%s” holds several projects, so name one of them."),
                   (const char *) batch->arguments->operands->pdata[0]);
      return FALSE;
    }
  if (suite->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&suite->error));
      return FALSE;
    }
  if (!kiln_suites_check (suites, batch->arguments, error) ||
      !check_one_setup (suite->setups, error))
    return FALSE;

  self->setup = suite->setups->pdata[0];
  self->inputs = suite->inputs;
  self->input = self->inputs->pdata[0];
  self->suites = g_steal_pointer (&suites);
  return TRUE;
}

static gboolean
cook (KilnOneLaunch *self, KilnBatch *batch, GError **error)
{
  self->sources = kiln_await_sources (self->input->program, batch->texts, self->setup, error);
  if (self->sources != NULL)
    kiln_run_sources_place_steps (self->sources, self->setup);
  return self->sources != NULL;
}

KilnOneLaunch *
kiln_one_launch_load (KilnBatch *batch)
{
  g_autoptr (KilnOneLaunch) self = g_new0 (KilnOneLaunch, 1);
  g_autoptr (GError) error = NULL;

  if (choose (self, batch, &error) && cook (self, batch, &error))
    return g_steal_pointer (&self);

  kiln_batch_complain (batch, KILN_EXIT_USAGE, error->message);
  return NULL;
}

void
kiln_one_launch_free (KilnOneLaunch *self)
{
  g_clear_pointer (&self->sources, kiln_run_sources_unref);
  g_clear_pointer (&self->suites, g_ptr_array_unref);
  g_free (self);
}
