#include "kiln-test-run.h"

GSubprocess *
kiln_test_spawn (KilnTestFolder *folder, const char *script)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autofree char *path = g_strconcat (g_test_get_filename (G_TEST_BUILT, "..", "src", "cli", NULL),
                                       ":", g_getenv ("PATH"), NULL);
  const char *temporary = kiln_test_folder_get (folder, "tmp");
  g_autoptr (GError) error = NULL;
  GSubprocess *process;

  g_assert_no_errno (g_mkdir_with_parents (temporary, 0700));
  g_subprocess_launcher_set_cwd (launcher, folder->path);
  g_subprocess_launcher_setenv (launcher, "PATH", path, TRUE);
  g_subprocess_launcher_setenv (launcher, "TMPDIR", temporary, TRUE);
  g_subprocess_launcher_setenv (launcher, "XDG_CACHE_HOME", kiln_test_folder_get (folder, "cache"),
                                TRUE);
  g_subprocess_launcher_setenv (launcher, "XDG_STATE_HOME", kiln_test_folder_get (folder, "state"),
                                TRUE);
  process = g_subprocess_launcher_spawn (launcher, &error, "/bin/sh", "-c", script, NULL);
  g_assert_no_error (error);
  return process;
}

KilnTestRun *
kiln_test_run (KilnTestFolder *folder, int expected_status, const char *script)
{
  g_autoptr (GSubprocess) process = kiln_test_spawn (folder, script);
  KilnTestRun *self = g_new0 (KilnTestRun, 1);
  g_autoptr (GError) error = NULL;

  g_subprocess_communicate_utf8 (process, NULL, NULL, &self->out, &self->err, &error);
  g_assert_no_error (error);
  kiln_test_note (script, self->out, self->err);
  g_assert_true (g_subprocess_get_if_exited (process));
  g_assert_cmpint (g_subprocess_get_exit_status (process), ==, expected_status);

  /* A sanitizer's exit status may be the expected one. */
  g_assert_null (strstr (self->err, "Sanitizer"));
  g_assert_null (strstr (self->err, "runtime error"));
  g_assert_null (strstr (self->err, "CRITICAL"));
  g_assert_cmpuint (kiln_test_count_files (kiln_test_folder_get (folder, "tmp")), ==, 0);
  return self;
}

void
kiln_test_run_free (KilnTestRun *self)
{
  g_free (self->out);
  g_free (self->err);
  g_clear_pointer (&self->json, json_node_unref);
  g_free (self);
}

void
kiln_test_expect (KilnTestFolder *folder, int status, const char *script, const char *text)
{
  g_autoptr (KilnTestRun) run = kiln_test_run (folder, status, script);
  g_autofree char *both = g_strconcat (run->out, run->err, NULL);

  kiln_assert_contains (both, text);
}

void
kiln_test_expect_json (KilnTestRun *self, const char *path, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) found = NULL;
  g_autofree char *text = NULL;

  if (self->json == NULL)
    self->json = json_from_string (self->out, &error);
  g_assert_no_error (error);
  found = json_path_query (path, self->json, &error);
  g_assert_no_error (error);
  text = json_to_string (found, FALSE);
  g_assert_cmpstr (text, ==, expected);
}
