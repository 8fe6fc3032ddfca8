#include "config.h"

#include "cli/output/kiln-mark-printer.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-console.h"
#include "cli/output/kiln-json.h"

#define VERDICT_WIDTH 12

/* A name with a line end in it must not make a row of its own. */
static char *
dup_on_one_line (const char *text)
{
  GString *line = g_string_new (text);

  g_string_replace (line, "\n", "␊", 0);
  return g_string_free (line, FALSE);
}

static void
print_row (KilnSubmission *submission)
{
  const KilnMarkGrade *grade = kiln_submission_get_decisive (submission);
  g_autofree char *name = dup_on_one_line (submission->name);
  g_autofree char *reason = kiln_submission_dup_reason (submission);
  g_autofree char *total = g_strdup_printf ("%u", submission->grades->len);
  int width = (int) g_utf8_strlen (total, -1);

  kiln_print (stdout, "%*u/%s  ", width, kiln_submission_count_passed (submission), total);
  kiln_print_styled (stdout,
                     reason == NULL        ? KILN_STYLE_GOOD
                     : grade->is_unchecked ? KILN_STYLE_WARNING
                                           : KILN_STYLE_ERROR,
                     "%-*s", VERDICT_WIDTH, kiln_grade_describe (grade));
  kiln_print (stdout, "  %s\n", name);
  if (reason != NULL)
    kiln_print (stdout, "%*s%s\n", 2 * width + 3, "", reason);
  if (grade->hint != NULL)
    kiln_print (stdout, "%*s%s %s\n", 2 * width + 3, "", _ ("Hint:"), grade->hint);
}

guint
kiln_marking_print_rows (KilnMarking *self, guint first)
{
  for (guint i = first;; i++)
    {
      g_autoptr (KilnSubmission) submission =
          g_list_model_get_item (kiln_marking_get_submissions (self), i);

      if (submission == NULL || submission->state != KILN_SUBMISSION_MARKED)
        return i;
      print_row (submission);
    }
}

static void
add_grade (JsonBuilder *json, const KilnMarkGrade *grade)
{
  json_builder_begin_object (json);
  kiln_json_add_string (json, "setup", grade->setup);
  kiln_json_add_boolean (json, "passed", grade->reason == NULL);
  kiln_json_add_string (json, "verdict", kiln_grade_to_string (grade));
  kiln_json_add_string (json, "reason", grade->reason);
  kiln_json_add_string (json, "hint", grade->hint);
  if (grade->device != NULL)
    {
      kiln_json_add_device (json, grade->device);
      kiln_json_add_boolean (json, "check", grade->is_check);
    }
  if (grade->place.path != NULL)
    {
      kiln_json_add_string (json, "file", grade->place.path);
      kiln_json_add_int (json, "line", grade->place.line);
    }
  json_builder_end_object (json);
}

static void
add_submission (JsonBuilder *json, KilnSubmission *submission)
{
  g_autofree char *reason = kiln_submission_dup_reason (submission);

  json_builder_begin_object (json);
  kiln_json_add_string (json, "file", submission->name);
  kiln_json_add_int (json, "passed", kiln_submission_count_passed (submission));
  kiln_json_add_int (json, "total", submission->grades->len);
  kiln_json_add_string (json, "verdict",
                        kiln_grade_to_string (kiln_submission_get_decisive (submission)));
  kiln_json_add_string (json, "reason", reason);
  kiln_json_begin_array (json, "runs");
  for (guint i = 0; i < submission->grades->len; i++)
    add_grade (json, submission->grades->pdata[i]);
  json_builder_end_object (json_builder_end_array (json));
}

void
kiln_marking_print_json (KilnMarking *self)
{
  g_autoptr (JsonBuilder) json = kiln_json_begin ();
  GListModel *submissions = kiln_marking_get_submissions (self);

  kiln_json_begin_array (json, "submissions");
  for (guint i = 0; i < g_list_model_get_n_items (submissions); i++)
    {
      g_autoptr (KilnSubmission) submission = g_list_model_get_item (submissions, i);

      add_submission (json, submission);
    }

  kiln_json_add_strv (json_builder_end_array (json), "notices", kiln_marking_get_notices (self));
  kiln_json_print (json);
}
