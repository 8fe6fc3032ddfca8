/* bench-assist: completion and diagnostics after an edit, beside clangd on the same edit. */

#include "core/source/kiln-text.h"
#include "engine/assist/kiln-assistant.h"
#include "engine/assist/kiln-clang-arguments.h"
#include "kiln-bench.h"
#include "kiln-clangd.h"
#include "kiln-test-rig.h"

#define TARGET 1.5

typedef struct
{
  const char *title;
  KilnQuestion question;
  const char *typed;
  const char *expected; /* a part of the answer */
} Edit;

typedef struct
{
  const char *name;
  const char *path;
  const char *options;
  const char *before; /* the edits are typed on a new line, before this text */
  Edit edits[5];
} Program;

static const Program programs[] = {
  { "small",
    "ufo-filters-data/usr/share/ufo/gaussian.cl",
    "",
    "\n}",
    { { "diagnostics", KILN_QUESTION_DIAGNOSE, "misspelt = 1;", "misspelt" },
      { "complete a built-in", KILN_QUESTION_COMPLETE, "get_gl", "get_global_id" },
      { "complete after one letter", KILN_QUESTION_COMPLETE, "c", "clamp" },
      { "complete a parameter", KILN_QUESTION_COMPLETE, "outp", "output" } } },
  { "hashcat",
    "hashcat-data/usr/share/hashcat/OpenCL/m00000_a0-pure.cl",
    KILN_BENCH_HASHCAT_OPTIONS,
    "\n    md5_final",
    { { "diagnostics", KILN_QUESTION_DIAGNOSE, "misspelt = 1;", "misspelt" },
      { "complete a built-in", KILN_QUESTION_COMPLETE, "get_gl", "get_global_id" },
      { "complete a function", KILN_QUESTION_COMPLETE, "md5_up", "md5_update" },
      { "complete a member", KILN_QUESTION_COMPLETE, "tmp.", "pw_len" } } },
};

typedef struct
{
  const char *saved;
  gsize offset;
  KilnAssistant *assistant;
  KilnSubject subject;
  KilnClangd *clangd;
} Race;

static gboolean
mentions (const KilnAnswer *answer, const char *text)
{
  for (guint i = 0; i < answer->symbols->len; i++)
    if (g_str_equal (kiln_answer_get_symbol (answer, i)->name, text))
      return TRUE;
  return answer->diagnostics->len == 1 &&
         strstr (((KilnDiagnostic *) answer->diagnostics->pdata[0])->message, text) != NULL;
}

static double
time_own (Race *race, const Edit *edit, const char *text, KilnPlace location)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (KilnAnswer) answer = NULL;
  double start = kiln_bench_now (), seconds;

  g_hash_table_insert (race->subject.unsaved, (char *) location.path,
                       g_bytes_new (text, strlen (text)));
  kiln_assistant_ask_async (race->assistant, edit->question, &race->subject, location, NULL,
                            kiln_test_store_result, &result);
  answer = kiln_assistant_ask_finish (kiln_test_await_result (&result), NULL);
  seconds = kiln_bench_now () - start;

  g_assert_true (answer != NULL && mentions (answer, edit->expected));
  return seconds;
}

static double
time_peer (Race *race, const Edit *edit, const char *text, KilnPlace location)
{
  double start = kiln_bench_now ();
  g_autofree char *answer =
      edit->question == KILN_QUESTION_DIAGNOSE
          ? kiln_clangd_diagnose (race->clangd, text)
          : kiln_clangd_complete (race->clangd, text, location.line, location.character);
  double seconds = kiln_bench_now () - start;

  kiln_assert_contains (answer, edit->expected);
  return seconds;
}

static void
measure_edit (Race *race, const Program *program, const Edit *edit)
{
  g_autofree char *work = g_strdup_printf ("%s: %s / clangd", program->name, edit->title);
  KilnPlace location = { race->subject.entry, kiln_text_count_lines (race->saved, race->offset) + 2,
                         strlen (edit->typed) + 1 };
  KilnSamples own, peer;

  for (int round = -1; round < KILN_BENCH_ROUNDS; round++)
    {
      g_autofree char *text =
          g_strdup_printf ("%.*s // edit %d\n%s%s", (int) race->offset, race->saved, round,
                           edit->typed, race->saved + race->offset);

      kiln_samples_set (&peer, round, time_peer (race, edit, text, location));
      kiln_samples_set (&own, round, time_own (race, edit, text, location));
    }
  kiln_bench_report (work, own, peer, TARGET, 0);
}

/* clangd completes built-ins only from the whole of opencl-c.h. */
static KilnClangd *
start_peer (const KilnSubject *subject)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) language = kiln_clang_arguments_for_device (NULL, subject->options);
  g_auto (GStrv) program = kiln_clang_arguments_for_program (subject->options);
  g_auto (GStrv) all = NULL;

  g_strv_builder_addv (builder, (const char **) language);
  g_strv_builder_addv (builder, (const char **) program);
  g_strv_builder_add_many (builder, "-cl-no-stdinc", "-include", "opencl-c.h", NULL);
  all = g_strv_builder_end (builder);
  return kiln_clangd_new (subject->entry, (const char *const *) all);
}

static gboolean
measure_program (const Program *program)
{
  g_autofree char *original = kiln_bench_find_in_corpus (program->path);
  g_autofree char *home = g_path_get_dirname (original);
  g_autofree char *include_path = g_strconcat ("INCLUDE_PATH=", home, NULL);
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnOptions) options = kiln_options_new ();
  g_autoptr (KilnAssistant) assistant = kiln_assistant_new ();
  g_autoptr (GHashTable) unsaved =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_bytes_unref);
  g_autoptr (KilnClangd) clangd = NULL;
  g_autofree char *saved = NULL;
  KilnSubject subject;
  Race race;

  g_assert_true (g_file_get_contents (original, &saved, NULL, NULL));
  g_assert_true (kiln_options_parse (options, program->options, NULL, NULL));
  g_assert_true (kiln_options_add (options, KILN_OPTION_DEFINE, include_path, NULL));
  subject =
      (KilnSubject){ kiln_test_folder_write (folder, "main.cl", saved), options, NULL, unsaved };
  clangd = start_peer (&subject);
  if (clangd == NULL)
    return FALSE;

  race = (Race){ saved, g_strrstr (saved, program->before) - saved, assistant, subject, clangd };
  for (const Edit *edit = program->edits; edit->title != NULL; edit++)
    measure_edit (&race, program, edit);
  return TRUE;
}

int
main (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (programs); i++)
    if (!measure_program (&programs[i]))
      {
        g_print ("The peer, clangd-15, is not installed.\n");
        return KILN_BENCH_SKIPPED;
      }
  return kiln_bench_get_exit_status ();
}
