#include "engine/assist/kiln-subject.h"

#include "core/options/kiln-objects.h"
#include "engine/assist/kiln-clang-arguments.h"

static GVariant *
encode_unsaved (GHashTable *texts)
{
  g_autoptr (GList) paths = texts != NULL ? g_hash_table_get_keys (texts) : NULL;
  GVariantBuilder unsaved;

  /* The helper compares bytes to tell whether the program has changed. */
  paths = g_list_sort (paths, (GCompareFunc) strcmp);
  g_variant_builder_init (&unsaved, G_VARIANT_TYPE ("a(ayay)"));
  for (const GList *path = paths; path != NULL; path = path->next)
    g_variant_builder_add (&unsaved, "(^ay@ay)", path->data,
                           g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING,
                                                     g_hash_table_lookup (texts, path->data),
                                                     TRUE));
  return g_variant_builder_end (&unsaved);
}

/* clang reads the last of several joined sources, with the others as forced includes. */
static GVariant *
encode_subject (const KilnSubject *subject)
{
  g_autoptr (KilnOptions) options = kiln_options_copy (subject->options);
  g_auto (GStrv) language = kiln_clang_arguments_for_device (subject->device, options);
  g_auto (GStrv) arguments = NULL;
  const char *last = subject->entry;

  for (gsize i = 0; subject->sources != NULL && subject->sources[i] != NULL; i++)
    {
      last = subject->sources[i];
      if (subject->sources[i + 1] != NULL)
        kiln_options_add (options, KILN_OPTION_INCLUDE_FILE, last, NULL);
    }
  arguments = kiln_clang_arguments_for_program (options);
  return g_variant_new ("(^ay^aay^aay@*)", last, language, arguments,
                        encode_unsaved (subject->unsaved));
}

/* Of a linked program, clang reads the object that has the file at @path, or else the last one. */
static GVariant *
encode_object (const KilnSubject *subject, const char *path)
{
  for (guint i = 0, n = kiln_options_count_objects (subject->options);
       subject->sources != NULL && i < n; i++)
    {
      g_auto (GStrv) sources =
          kiln_options_dup_object_sources (subject->options, subject->sources, i);
      g_autoptr (KilnOptions) options = kiln_options_dup_for_object (subject->options, i);
      const KilnSubject object = { subject->entry, options, subject->device, subject->unsaved,
                                   (const char *const *) sources };

      if (sources != NULL && (i + 1 == n || g_strv_contains (object.sources, path)))
        return encode_subject (&object);
    }
  return encode_subject (subject);
}

GVariant *
kiln_request_new (KilnQuestion question, const KilnSubject *subject, KilnPlace location)
{
  return g_variant_ref_sink (g_variant_new ("(u@*(^ayuu))", question,
                                            encode_object (subject, location.path), location.path,
                                            location.line, location.character));
}

static gboolean
ensure_worker (const char *helper, KilnWorker **worker, GCancellable *cancellable, GError **error)
{
  if (*worker != NULL && kiln_worker_is_ready (*worker))
    return TRUE;

  g_clear_object (worker);
  *worker = kiln_worker_new ((const char *[]){ helper, NULL }, error);
  return *worker != NULL && kiln_worker_greet (*worker, KILN_QUESTION_TIMEOUT, cancellable, error);
}

KilnAnswer *
kiln_request_send (GVariant *request,
                   const char *helper,
                   KilnWorker **worker,
                   double timeout,
                   GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (GVariant) wire = NULL;
  GError *failure = NULL;

  if (ensure_worker (helper, worker, cancellable, &failure))
    wire =
        kiln_worker_call (*worker, KILN_MESSAGE_QUESTION, request, timeout, cancellable, &failure);
  if (wire != NULL)
    return kiln_answer_new (wire);

  /* Closing the stream ends the process. */
  if (!g_error_matches (failure, KILN_WORKER_ERROR, KILN_WORKER_ERROR_REFUSED))
    g_clear_object (worker);
  g_propagate_error (error, failure);
  return NULL;
}
