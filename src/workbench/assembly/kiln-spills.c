#include "workbench/assembly/kiln-spills.h"

static void
add_line (GHashTable *lines, guint line, KilnDevice *device)
{
  GPtrArray *labels = g_hash_table_lookup (lines, GUINT_TO_POINTER (line));
  const char *label = kiln_device_get_label (device);

  if (labels == NULL)
    g_hash_table_insert (lines, GUINT_TO_POINTER (line),
                         labels = g_ptr_array_new_null_terminated (1, g_free, TRUE));
  if (!g_ptr_array_find_with_equal_func (labels, label, g_str_equal, NULL))
    g_ptr_array_add (labels, g_strdup (label));
}

/* Returns the KilnPlaces in the file at @path at which any of the @kernels spills. */
static GPtrArray *
list_places (const GPtrArray *kernels, const char *path)
{
  GPtrArray *places = g_ptr_array_new ();

  for (guint i = 0; kernels != NULL && i < kernels->len; i++)
    {
      const GArray *lines = ((const KilnKernel *) kernels->pdata[i])->spilling_lines;

      for (guint j = 0; j < lines->len; j++)
        if (g_str_equal (g_array_index (lines, KilnSpillingLine, j).place.path, path))
          g_ptr_array_add (places, &g_array_index (lines, KilnSpillingLine, j).place);
    }
  return places;
}

static void
add_build (GHashTable *lines, KilnResult *result, KilnEditLog *edits, const char *path)
{
  KilnKernelSurvey *survey = kiln_result_get_survey (result);

  /* Until the survey has its warnings, its kernels are those of the build before. */
  g_autoptr (GPtrArray) places = list_places (kiln_kernel_survey_get_warnings (survey) != NULL
                                                  ? kiln_kernel_survey_get_kernels (survey)
                                                  : NULL,
                                              path);

  for (guint i = 0; i < places->len; i++)
    add_line (lines,
              kiln_edit_log_follow (edits, kiln_result_get_revision (result), path,
                                    kiln_place_get_position (places->pdata[i]))
                  .line,
              kiln_result_get_device (result));
}

static void
add_side (GHashTable *lines, KilnAsmSide *side, const char *path)
{
  const KilnAsmResult *result = kiln_asm_side_get_result (side);
  g_autoptr (GPtrArray) places = NULL;

  if (result == NULL || kiln_asm_side_get_failure (side) != NULL)
    return;

  places = list_places (result->kernels, path);
  for (guint i = 0; i < places->len; i++)
    add_line (lines, kiln_asm_side_follow (side, places->pdata[i]), result->build->device);
}

GHashTable *
kiln_spills_find (KilnScheduler *scheduler, KilnAsmWatch *watch, const char *path)
{
  GHashTable *lines = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  KilnEditLog *edits = kiln_unsaved_texts_get_edit_log (kiln_scheduler_get_texts (scheduler));
  GListModel *results = kiln_scheduler_get_results (scheduler);
  gboolean is_wanted;

  for (guint i = 0; i < g_list_model_get_n_items (results); i++)
    {
      g_autoptr (KilnResult) result = g_list_model_get_item (results, i);

      add_build (lines, result, edits, path);
    }

  g_object_get (watch, "wanted", &is_wanted, NULL);
  if (is_wanted)
    add_side (lines, kiln_asm_watch_get_side (watch, 0), path);
  return lines;
}
