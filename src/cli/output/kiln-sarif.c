#include "config.h"

#include "cli/output/kiln-sarif.h"

#include <string.h>

#include "core/kiln-paths.h"
#include "workbench/problems/kiln-merger.h"

#define SCHEMA                                                                                     \
  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
#define BASE_ID "SRCROOT"

/* GitHub refuses a whole upload that has more results, and limits the locations of each. */
#define MAX_RESULTS 25000
#define MAX_NOTES 100

typedef enum
{
  RULE_ERROR,
  RULE_WARNING,
  RULE_DRIVER,
} Rule;

/* Like the rest of the format, they are the same in every locale. */
static const struct
{
  const char *id;
  const char *description;
} rules[] = {
  [RULE_ERROR] = { "build-error", "The program does not build." },
  [RULE_WARNING] = { "build-warning", "The build gives a warning or a remark." },
  [RULE_DRIVER] = { "driver-failure", "The driver crashed, timed out or is not there." },
};

/* What is kept of an outcome. It is the data of a KilnOrigin. */
typedef struct
{
  const KilnInput *input;
  char *device;
  gboolean has_driver_failed;
  GPtrArray *hints;              /* may be NULL */
  const KilnMerged *first_error; /* the problem that gets the hints */
} Build;

struct _KilnSarif
{
  GPtrArray *builds;
  KilnMerger *merger;
};

static void
build_free (gpointer data)
{
  Build *build = data;

  g_free (build->device);
  g_clear_pointer (&build->hints, g_ptr_array_unref);
  g_free (build);
}

KilnSarif *
kiln_sarif_new (void)
{
  KilnSarif *self = g_new (KilnSarif, 1);

  self->builds = g_ptr_array_new_with_free_func (build_free);
  self->merger = kiln_merger_new ();
  return self;
}

void
kiln_sarif_free (KilnSarif *self)
{
  kiln_merger_free (self->merger);
  g_ptr_array_unref (self->builds);
  g_free (self);
}

/* Code scanning shows no result without a file, so one with no place goes to the program's. */
static const char *
get_path (const KilnDiagnostic *diagnostic, const KilnInput *input)
{
  return diagnostic->place.path != NULL ? diagnostic->place.path : input->entry;
}

static const Build *
get_build (const KilnMerged *result, guint index)
{
  return ((const KilnOrigin *) result->origins->pdata[index])->data;
}

static Rule
get_rule (const KilnMerged *result)
{
  if (result->diagnostic->severity != KILN_SEVERITY_ERROR)
    return RULE_WARNING;
  return get_build (result, 0)->has_driver_failed ? RULE_DRIVER : RULE_ERROR;
}

static void
add_once (GPtrArray *strings, const char *string)
{
  if (string != NULL && !g_ptr_array_find_with_equal_func (strings, string, g_str_equal, NULL))
    g_ptr_array_add (strings, g_utf8_make_valid (string, -1));
}

void
kiln_sarif_add (KilnSarif *self, const KilnOutcome *outcome)
{
  Build *build = g_new0 (Build, 1);

  build->input = outcome->input;
  build->device = g_strdup (kiln_outcome_get_device_name (outcome));
  build->has_driver_failed = kiln_outcome_get_exit_status (outcome) == KILN_EXIT_DRIVER;
  build->hints = outcome->hints != NULL ? g_ptr_array_ref (outcome->hints) : NULL;
  build->first_error =
      kiln_merger_add (self->merger, outcome->diagnostics,
                       &(KilnOrigin){ .program = outcome->input->entry, .data = build });
  g_ptr_array_add (self->builds, build);
}

/* A single brace would start a placeholder. */
static void
add_message (JsonBuilder *json, const char *name, const char *text)
{
  g_autoptr (GString) escaped = g_string_new (text);

  g_string_replace (escaped, "{", "{{", 0);
  g_string_replace (escaped, "}", "}}", 0);
  kiln_json_begin_object (json, name);
  kiln_json_add_string (json, "text", escaped->str);
  json_builder_end_object (json);
}

static char *
dup_uri (const char *path)
{
  g_autofree char *escaped = g_uri_escape_string (path, "/", FALSE);

  return g_strconcat (g_path_is_absolute (path) ? "file://" : "", escaped, NULL);
}

/* GitHub refuses a location without a URI, so standard input has one too. */
static void
add_artifact (JsonBuilder *json, const char *path, const KilnInput *input)
{
  const char *spelt = kiln_input_spell_path (path);
  g_autofree char *uri = dup_uri (spelt);

  kiln_json_begin_object (json, "artifactLocation");
  kiln_json_add_string (json, "uri", uri);
  if (!g_path_is_absolute (spelt))
    kiln_json_add_string (json, "uriBaseId", BASE_ID);
  if (input->is_standard_input && g_str_equal (path, input->entry))
    add_message (json, "description", "standard input");
  json_builder_end_object (json);
}

/* It names the real file and line, whatever the user's #line says. */
static void
add_physical_location (JsonBuilder *json, const KilnDiagnostic *diagnostic, const KilnInput *input)
{
  kiln_json_begin_object (json, "physicalLocation");
  add_artifact (json, get_path (diagnostic, input), input);
  if (diagnostic->place.path != NULL && diagnostic->place.line > 0)
    {
      kiln_json_begin_object (json, "region");
      kiln_json_add_int (json, "startLine", diagnostic->place.line);
      if (diagnostic->place.character > 0)
        kiln_json_add_int (json, "startColumn", diagnostic->place.character);
      json_builder_end_object (json);
    }
  json_builder_end_object (json);
}

/* A bare #error says nothing, and GitHub refuses an empty message. */
static const char *
get_message (const KilnDiagnostic *diagnostic)
{
  return *diagnostic->message != '\0' ? diagnostic->message
                                      : kiln_severity_to_string (diagnostic->severity);
}

/* GitHub refuses a related location without a place, so such a note has its result's. */
static void
add_notes (JsonBuilder *json, const KilnMerged *result)
{
  kiln_json_begin_array (json, "relatedLocations");
  for (guint i = 0; i < MIN (result->notes->len, MAX_NOTES); i++)
    {
      const KilnDiagnostic *note = result->notes->pdata[i];

      /* The IDs keep equal notes apart, as the format demands. */
      json_builder_begin_object (json);
      kiln_json_add_int (json, "id", i);
      add_physical_location (json, note->place.path != NULL ? note : result->diagnostic,
                             get_build (result, 0)->input);
      add_message (json, "message", get_message (note));
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
}

static void
add_properties (JsonBuilder *json, const KilnMerged *result)
{
  g_autoptr (GPtrArray) devices = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) profiles = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) programs = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) hints = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < result->origins->len; i++)
    {
      const Build *build = get_build (result, i);

      add_once (devices, build->device);
      add_once (programs, build->input->item->name);
      add_once (profiles, build->input->profile);
      for (guint j = 0;
           build->first_error == result && build->hints != NULL && j < build->hints->len; j++)
        add_once (hints, ((const KilnHint *) build->hints->pdata[j])->text);
    }

  kiln_json_begin_object (json, "properties");
  kiln_json_add_strings (json, "devices", devices);
  kiln_json_add_strings (json, "profiles", profiles);
  kiln_json_add_strings (json, "programs", programs);
  kiln_json_add_strings (json, "hints", hints);
  json_builder_end_object (json);
}

static void
add_result (JsonBuilder *json, const KilnMerged *result)
{
  json_builder_begin_object (json);
  kiln_json_add_string (json, "ruleId", rules[get_rule (result)].id);
  kiln_json_add_int (json, "ruleIndex", get_rule (result));
  kiln_json_add_string (json, "level", kiln_severity_to_string (result->diagnostic->severity));
  add_message (json, "message", get_message (result->diagnostic));

  kiln_json_begin_array (json, "locations");
  add_physical_location (json_builder_begin_object (json), result->diagnostic,
                         get_build (result, 0)->input);
  json_builder_end_array (json_builder_end_object (json));
  if (result->notes->len > 0)
    add_notes (json, result);

  add_properties (json, result);
  json_builder_end_object (json);
}

static void
add_tool (JsonBuilder *json)
{
  kiln_json_begin_object (json, "tool");
  kiln_json_begin_object (json, "driver");
  kiln_json_add_string (json, "name", "clkiln");
  kiln_json_add_string (json, "version", KILN_VERSION);
  kiln_json_begin_array (json, "rules");
  for (gsize i = 0; i < G_N_ELEMENTS (rules); i++)
    {
      kiln_json_add_string (json_builder_begin_object (json), "id", rules[i].id);
      add_message (json, "shortDescription", rules[i].description);
      json_builder_end_object (json);
    }
  json_builder_end_object (json_builder_end_object (json_builder_end_array (json)));
}

static void
add_base (JsonBuilder *json)
{
  g_autofree char *here = kiln_path_normalize (".", NULL);
  g_autofree char *folder = g_build_filename (here, "/", NULL);
  g_autofree char *uri = dup_uri (folder);

  kiln_json_begin_object (json, "originalUriBaseIds");
  kiln_json_begin_object (json, BASE_ID);
  kiln_json_add_string (json, "uri", uri);
  json_builder_end_object (json_builder_end_object (json));
}

static void
add_notification (JsonBuilder *json, const char *level, const char *text)
{
  kiln_json_add_string (json_builder_begin_object (json), "level", level);
  add_message (json, "message", text);
  json_builder_end_object (json);
}

/* GitHub refuses a run that is not successful, and all its results with it. Kiln did its work even
 * if a driver did not, so the exit code and the notifications tell what went wrong. */
static void
add_invocation (JsonBuilder *json, KilnExit status, GHashTable *complaints, guint n_results)
{
  g_autoptr (GList) sorted =
      g_list_sort (g_hash_table_get_keys (complaints), (GCompareFunc) strcmp);

  kiln_json_begin_array (json, "invocations");
  json_builder_begin_object (json);
  kiln_json_add_boolean (json, "executionSuccessful", TRUE);
  kiln_json_add_int (json, "exitCode", status);
  kiln_json_begin_array (json, "toolExecutionNotifications");
  for (const GList *complaint = sorted; complaint != NULL; complaint = complaint->next)
    add_notification (json, "error", complaint->data);
  if (n_results > MAX_RESULTS)
    {
      g_autofree char *text = g_strdup_printf ("Only %d of %u results are listed, errors first.",
                                               MAX_RESULTS, n_results);

      add_notification (json, "warning", text);
    }
  json_builder_end_array (json_builder_end_object (json_builder_end_array (json)));
}

static int
compare_severities (gconstpointer a, gconstpointer b)
{
  const KilnMerged *first = *(KilnMerged *const *) a, *second = *(KilnMerged *const *) b;

  return (int) second->diagnostic->severity - (int) first->diagnostic->severity;
}

void
kiln_sarif_print (KilnSarif *self,
                  KilnProgramSummary *summary,
                  KilnExit status,
                  GHashTable *complaints)
{
  g_autoptr (JsonBuilder) json = json_builder_begin_object (json_builder_new ());
  GPtrArray *results = kiln_merger_get_problems (self->merger);

  kiln_json_add_string (json, "$schema", SCHEMA);
  kiln_json_add_string (json, "version", "2.1.0");
  kiln_json_begin_array (json, "runs");
  json_builder_begin_object (json);
  add_tool (json);
  add_invocation (json, status, complaints, results->len);
  add_base (json);
  kiln_json_add_string (json, "columnKind", "unicodeCodePoints");
  kiln_json_begin_object (json, "properties");
  kiln_program_summary_add_to_json (summary, json);
  json_builder_end_object (json);

  if (results->len > MAX_RESULTS)
    g_ptr_array_sort (results, compare_severities);
  kiln_json_begin_array (json, "results");
  for (guint i = 0; i < MIN (results->len, MAX_RESULTS); i++)
    add_result (json, results->pdata[i]);
  json_builder_end_array (json);
  kiln_json_print (json_builder_end_array (json_builder_end_object (json)));
}
