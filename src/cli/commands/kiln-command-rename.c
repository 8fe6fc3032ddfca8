#include "config.h"

#include <glib/gi18n.h>
#include <signal.h>

#include "cli/base/kiln-await.h"
#include "cli/base/kiln-console.h"
#include "cli/base/kiln-input.h"
#include "cli/commands/kiln-symbol-request.h"
#include "cli/output/kiln-json.h"
#include "cli/output/kiln-occurrence-printer.h"
#include "workbench/symbols/kiln-rename-check.h"
#include "workbench/symbols/kiln-rename-journal.h"

static gboolean
is_kind (const char *word)
{
  for (KilnOccurrenceKind kind = KILN_OCCURRENCE_INACTIVE; kind < KILN_N_OCCURRENCE_KINDS; kind++)
    if (g_str_equal (word, kiln_occurrence_kind_get_id (kind)))
      return TRUE;
  return g_str_equal (word, "all");
}

/* Ticks the doubtful places that @word means, and returns whether it is a kind or has a place. */
static gboolean
tick (const KilnReferences *references, const char *word, GArray *ticks)
{
  g_auto (GStrv) parts =
      g_regex_split_simple ("^(.+?):([0-9]+)(?::([0-9]+))?:?$", word, G_REGEX_RAW, 0);
  gboolean is_place = g_strv_length (parts) > 3;
  g_autofree char *path = is_place ? kiln_request_resolve_path (references->scope, parts[1]) : NULL;
  const KilnScopeFile *file = kiln_scope_find_file (references->scope, path);
  guint64 line = is_place ? g_ascii_strtoull (parts[2], NULL, 10) : 0;
  guint64 column = is_place ? g_ascii_strtoull (parts[3], NULL, 10) : 0;
  gboolean found = is_kind (word);

  for (guint i = 0; i < ticks->len; i++)
    {
      const KilnOccurrence *place = &g_array_index (references->occurrences, KilnOccurrence, i);

      if (g_str_equal (word, "all") ||
          g_str_equal (word, kiln_occurrence_kind_get_id (place->kind)) ||
          (place->file == file && place->position.line == line &&
           (column == 0 || place->position.character == column)))
        found |= g_array_index (ticks, gboolean, i) = TRUE;
    }
  return found;
}

static GArray *
read_ticks (const KilnReferences *references, GPtrArray *also, GError **error)
{
  g_autoptr (GArray) ticks = kiln_rename_new_ticks (references);

  for (guint i = 0; i < also->len; i++)
    {
      g_auto (GStrv) words =
          g_strsplit (also->pdata[i], strchr (also->pdata[i], ':') ? "\n" : ",", -1);

      for (char **word = words; *word != NULL; word++)
        if (!tick (references, *word, ticks))
          {
            g_set_error (
                error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                _ ("--also: “%s” is not a place of the preview, nor one of inactive, unresolved, other, comment, string and all."),
                *word);
            return NULL;
          }
    }
  return g_steal_pointer (&ticks);
}

static JsonBuilder *
begin_json (const KilnRenaming *renaming, gboolean is_written)
{
  JsonBuilder *json = kiln_json_begin ();

  kiln_json_add_string (json, "name", renaming->old_name);
  kiln_json_add_string (json, "new_name", renaming->new_name);
  kiln_json_add_boolean (json, "written", is_written);
  kiln_json_begin_array (json, "files");
  for (guint i = 0; i < renaming->changes->len; i++)
    {
      const KilnFileChange *change = renaming->changes->pdata[i];

      kiln_json_append_string (json, kiln_input_spell_path (change->path));
    }
  json_builder_end_array (json);
  return json;
}

static void
print_json (const KilnReferences *references,
            GArray *ticks,
            const KilnRenaming *renaming,
            gboolean is_written)
{
  g_autoptr (JsonBuilder) json = begin_json (renaming, is_written);

  kiln_json_add_string (json, "description", references->description);
  kiln_json_begin_array (json, "places");
  for (guint i = 0; i < ticks->len; i++)
    {
      json_builder_begin_object (json);
      kiln_json_describe_occurrence (json,
                                     &g_array_index (references->occurrences, KilnOccurrence, i));
      kiln_json_add_boolean (json, "renamed", g_array_index (ticks, gboolean, i));
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
  kiln_json_add_strings (json, "warnings", renaming->warnings);
  kiln_json_print (json);
}

static void
print_summary (const KilnRenaming *renaming, gboolean is_written)
{
  g_autofree char *summary = kiln_renaming_summarize (renaming);

  /* Translators: the last is such as “12 places in 3 files” */
  kiln_print (stdout,
              is_written ? _ ("Renamed “%s” to “%s”: %s\n") : _ ("Would rename “%s” to “%s”: %s\n"),
              renaming->old_name, renaming->new_name, summary);
  kiln_print_warnings (renaming->warnings);
}

static void
print_text (const KilnReferences *references,
            GArray *ticks,
            const KilnRenaming *renaming,
            gboolean is_written)
{
  guint n_left = 0;

  for (guint i = 0; i < ticks->len; i++)
    if (g_array_index (ticks, gboolean, i))
      kiln_print_occurrence (&g_array_index (references->occurrences, KilnOccurrence, i),
                             renaming->new_name);
  for (guint i = 0; i < ticks->len; i++)
    if (!g_array_index (ticks, gboolean, i))
      {
        if (n_left++ == 0)
          kiln_print (stdout, "%s\n",
                      _ ("These stay as they are, unless --also names their kind or their place:"));
        kiln_print_occurrence (&g_array_index (references->occurrences, KilnOccurrence, i), NULL);
      }

  print_summary (renaming, is_written);
}

/* An interruption must not leave half of the files renamed. */
static gboolean
write_whole (const KilnRenaming *renaming, GError **error)
{
  (void) signal (SIGINT, SIG_IGN);
  (void) signal (SIGTERM, SIG_IGN);
  (void) signal (SIGHUP, SIG_IGN);
  return kiln_renaming_write (renaming, NULL, error);
}

static KilnExit
undo (const KilnCliArguments *arguments)
{
  KilnExit status;
  g_autoptr (KilnScope) scope = kiln_request_scope (arguments, FALSE, &status);
  g_autoptr (KilnRenaming) done = NULL;
  g_autoptr (KilnRenaming) inverse = NULL;
  g_autoptr (JsonBuilder) json = NULL;
  g_autoptr (GError) error = NULL;

  if (scope == NULL)
    return status;
  if ((done = kiln_rename_journal_load (scope->root, &error)) == NULL)
    return kiln_request_fail (error);

  inverse = kiln_renaming_new_inverse (done);
  if (!arguments->dry_run && !write_whole (inverse, &error))
    return kiln_request_fail (error);
  if (!arguments->dry_run)
    kiln_rename_journal_forget (scope->root);

  if (arguments->format == KILN_FORMAT_JSON)
    {
      json = begin_json (inverse, !arguments->dry_run);
      kiln_json_print (json);
    }
  else
    print_summary (inverse, !arguments->dry_run);
  return KILN_EXIT_OK;
}

static KilnExit
rename_symbol (const KilnCliArguments *arguments)
{
  KilnExit status;
  g_autoptr (KilnReferences) references =
      kiln_request_references (arguments, KILN_REACH_TIED, &status);
  g_autoptr (KilnRenaming) renaming = NULL;
  g_autoptr (GArray) ticks = NULL;
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  if (references == NULL)
    return status;
  if ((ticks = read_ticks (references, arguments->also, &error)) == NULL)
    return kiln_request_fail (error);

  kiln_rename_check_async (references, arguments->operands->pdata[2], ticks, NULL, kiln_await_store,
                           &result);
  renaming = kiln_rename_check_finish (kiln_request_await (references->scope, &result), &error);
  if (renaming == NULL || (!arguments->dry_run && !write_whole (renaming, &error)))
    return kiln_request_fail (error);

  if (!arguments->dry_run && !kiln_rename_journal_store (references->scope->root, renaming, &error))
    kiln_complain (_ ("--undo will not be able to take this rename back. %s"), error->message);
  if (arguments->format == KILN_FORMAT_JSON)
    print_json (references, ticks, renaming, !arguments->dry_run);
  else
    print_text (references, ticks, renaming, !arguments->dry_run);
  return KILN_EXIT_OK;
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  return arguments->undo ? undo (arguments) : rename_symbol (arguments);
}

static char *
describe_misuse (const KilnCliArguments *arguments)
{
  if (g_str_equal (arguments->operands->pdata[0], "-"))
    return g_strdup (_ ("A rename needs files, and cannot change standard input."));
  if (arguments->undo && (arguments->operands->len > 1 || arguments->also->len > 0))
    return g_strdup (_ ("--undo takes only the project."));
  if (!arguments->undo && arguments->operands->len < 3)
    return g_strdup (_ ("Give a project, a symbol and its new name."));
  return NULL;
}

const KilnCommand kiln_command_rename = {
  .name = "rename",
  .operands = N_ ("[OPTION…] PROJECT SYMBOL NAME"),
  .summary = N_ ("Rename a symbol in every program and set-up."),
  .details = N_ ("PROJECT is a folder, a .kiln project or a source.\n"
                 "SYMBOL is NAME, FILE:LINE:NAME or FILE:LINE:COLUMN.\n"
                 "PLACES is FILE:LINE, or inactive, unresolved, other, comment, string or all.\n"
                 "Example: clkiln rename kernels to_lab rgb_to_lab --also inactive --dry-run"),
  .flags = KILN_FLAGS_PROGRAM | KILN_FLAGS_DEVICE | KILN_FLAGS_RENAME | KILN_FLAGS_FORMAT,
  .min_operands = 1,
  .max_operands = 3,
  .follows_locale = TRUE,
  .describe_misuse = describe_misuse,
  .run = run,
};
