#include "kiln-test-launch.h"

#include <string.h>

#include "kiln-test-cook.h"

KilnSetup *
kiln_test_setup_new (const char *words)
{
  g_auto (GStrv) list = g_strsplit (words, " ", -1);
  KilnSetup *setup = kiln_setup_new ();

  for (char **word = list; *word != NULL; word++)
    {
      const char *value = strchr (*word, '=') + 1;

      if (g_str_has_prefix (*word, "kernel="))
        kiln_setup_set_text (&setup->kernel, value);
      else if (g_str_has_prefix (*word, "global="))
        kiln_setup_set_text (&setup->global, value);
      else if (g_str_has_prefix (*word, "local="))
        kiln_setup_set_text (&setup->local, value);
      else if (g_str_has_prefix (*word, "tolerance="))
        kiln_setup_set_text (&setup->tolerance, value);
      else if (g_str_has_prefix (*word, "repeat="))
        setup->repeat = g_ascii_strtoull (value, NULL, 10);
      else if (**word == '?')
        g_assert_true (kiln_bindings_parse (setup->expectations, *word + 1, NULL));
      else
        g_assert_true (kiln_bindings_parse (setup->arguments, *word, NULL));
    }
  return setup;
}

KilnCooked *
kiln_test_rig_cook (KilnTestRig *self, const char *source)
{
  const char *path = kiln_test_folder_write (self->folder, "main.cl", source);
  g_autoptr (KilnCooker) cooker = kiln_cooker_new ();
  KilnCooked *cooked = kiln_test_cook_file (cooker, path, self->options, NULL);

  g_assert_nonnull (cooked);
  return cooked;
}

KilnRun *
kiln_test_rig_run (KilnTestRig *self, const char *source, const char *words, KilnRunFlags flags)
{
  g_autoptr (KilnCooked) cooked = kiln_test_rig_cook (self, source);
  const KilnRunTarget target = { self->device, cooked, self->options, self->timeout };
  g_autoptr (KilnSetup) setup = kiln_test_setup_new (words);
  g_autoptr (GAsyncResult) result = NULL;

  setup->folder = g_strdup (self->folder->path);
  kiln_engine_run_async (self->engine, &target, setup, flags, NULL, NULL, kiln_test_store_result,
                         &result);
  return kiln_engine_run_finish (self->engine, kiln_test_await_result (&result));
}

char *
kiln_test_run_describe (const KilnRun *run, const char *status)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < run->diagnostics->len; i++)
    {
      const KilnDiagnostic *diagnostic = run->diagnostics->pdata[i];
      g_autofree char *file = g_path_get_basename (diagnostic->file ? diagnostic->file : "-");

      g_string_append_printf (text, "%s:%u: %s: %s\n", file, diagnostic->line,
                              kiln_severity_to_string (diagnostic->severity), diagnostic->message);
    }

  kiln_test_note (status, text->str, run->build != NULL ? run->build->log : "");
  g_assert_cmpstr (kiln_run_status_to_string (run->status), ==, status);
  return g_string_free (text, FALSE);
}

static gboolean
mentions (const KilnRun *run, const char *text)
{
  for (guint i = 0; i < run->diagnostics->len; i++)
    if (strstr (((const KilnDiagnostic *) run->diagnostics->pdata[i])->message, text) != NULL)
      return TRUE;
  return FALSE;
}

void
kiln_test_rig_assert_times_out (KilnTestRig *self,
                                const char *source,
                                const char *words,
                                KilnRunFlags flags,
                                const char *text)
{
  g_autoptr (KilnRun) run = NULL;
  g_autofree char *diagnostics = NULL;
  double usual = self->timeout;

  self->timeout = 0.25;
  do
    {
      g_clear_pointer (&run, kiln_run_unref);
      run = kiln_test_rig_run (self, source, words, flags);
      self->timeout *= 2;
    }
  while (!mentions (run, text) && self->timeout < 2 * usual);
  self->timeout = usual;

  diagnostics = kiln_test_run_describe (run, "timeout");
  kiln_assert_contains (diagnostics, text);
}

void
kiln_test_array_assert_values (const KilnArray *array, const char *values)
{
  g_autoptr (GString) text = g_string_new (NULL);
  char value[KILN_SCALAR_TEXT_SIZE];

  for (gsize i = 0; i < array->n_values; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? " " : "",
                            kiln_array_format_value (array, i, value));
  g_assert_cmpstr (text->str, ==, values);
}

void
kiln_test_run_assert_values (const KilnRun *run, const char *name, const char *values)
{
  g_autofree char *diagnostics = kiln_test_run_describe (run, "ok");
  const KilnRunBuffer *buffer = kiln_run_find_buffer (run, name);

  g_assert_nonnull (buffer);
  kiln_test_array_assert_values (buffer->array, values);
}
