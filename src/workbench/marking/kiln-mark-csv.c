#include "workbench/marking/kiln-mark-csv.h"

#include "core/data/kiln-csv-cell.h"

#define UNMARKED "unmarked"

static void
add_row (GString *csv, KilnSubmission *submission, guint n_setups)
{
  const KilnMarkGrade *decisive = kiln_submission_get_decisive (submission);
  g_autofree char *reason = kiln_submission_dup_reason (submission);

  kiln_csv_add_text_cell (csv, "", submission->name);
  if (decisive != NULL)
    g_string_append_printf (csv, ",%u,%u,%s", kiln_submission_count_passed (submission), n_setups,
                            kiln_grade_to_string (decisive));
  else
    g_string_append_printf (csv, ",,%u," UNMARKED, n_setups);
  kiln_csv_add_text_cell (csv, ",", reason);
  kiln_csv_add_text_cell (csv, ",", decisive != NULL ? decisive->hint : NULL);

  for (guint i = 0; i < n_setups; i++)
    g_string_append_printf (csv, ",%s",
                            decisive != NULL ? kiln_grade_to_string (submission->grades->pdata[i])
                                             : UNMARKED);
  g_string_append (csv, "\r\n");
}

char *
kiln_marking_to_csv (KilnMarking *self)
{
  GListModel *submissions = kiln_marking_get_submissions (self);
  const char *const *setups = kiln_marking_get_setups (self);
  GString *csv = g_string_new ("file,passed,total,verdict,reason,hint");
  guint n_setups = g_strv_length ((GStrv) setups);

  for (guint i = 0; i < n_setups; i++)
    kiln_csv_add_text_cell (csv, ",", setups[i]);
  g_string_append (csv, "\r\n");

  for (guint i = 0; i < g_list_model_get_n_items (submissions); i++)
    {
      g_autoptr (KilnSubmission) submission = g_list_model_get_item (submissions, i);

      add_row (csv, submission, n_setups);
    }
  return g_string_free (csv, FALSE);
}
