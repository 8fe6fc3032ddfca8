#include "config.h"

#include "ui/features/search/kiln-rename-edits.h"

#include <glib/gi18n.h>

static gboolean
is_lone_setups (KilnProgram *lone, const char *path)
{
  return lone != NULL && kiln_program_get_project (lone) == NULL &&
         g_str_equal (path, kiln_project_get_path (kiln_program_get_setups (lone)));
}

static gboolean
check_project (KilnProgramList *programs, const char *path, GError **error)
{
  KilnProgram *program = kiln_program_list_find_project (programs, path);
  g_autofree char *name = g_filename_display_basename (path);

  if (program == NULL || !kiln_open_project_is_modified (kiln_program_get_owner (program)))
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
               _ ("%s has changed in the meantime, so no file was touched."), name);
  return FALSE;
}

GHashTable *
kiln_rename_edits_check (const KilnRenaming *renaming,
                         KilnDocumentList *documents,
                         KilnProgramList *programs,
                         KilnProgram *lone,
                         GError **error)
{
  g_autoptr (GHashTable) skipped = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < renaming->changes->len; i++)
    {
      const KilnFileChange *change = renaming->changes->pdata[i];
      KilnDocument *document = kiln_document_list_find (documents, change->path);
      g_autoptr (GPtrArray) points = NULL;
      g_autofree char *text = NULL;

      if (document == NULL && !is_lone_setups (lone, change->path))
        {
          if (!check_project (programs, change->path, error))
            return NULL;
          continue;
        }

      text = document != NULL ? kiln_document_dup_text (document)
                              : kiln_program_dup_lone_setups (lone);
      if ((points = kiln_renaming_locate (renaming, change, text != NULL ? text : "", error)) ==
          NULL)
        return NULL;
      if (document == NULL || kiln_document_is_modified (document) ||
          kiln_document_is_untitled (document))
        g_hash_table_add (skipped, g_strdup (change->path));
    }
  return g_steal_pointer (&skipped);
}

static gboolean
has_checksum (KilnDocument *document, const char *checksum)
{
  g_autofree char *text = kiln_document_dup_text (document);
  g_autofree char *own = kiln_renaming_checksum (text);

  return g_str_equal (own, checksum);
}

static void
step_history (KilnDocument *document, gboolean is_undo)
{
  if (is_undo)
    gtk_text_buffer_undo (GTK_TEXT_BUFFER (document));
  else
    gtk_text_buffer_redo (GTK_TEXT_BUFFER (document));
}

/* A buffer does not show its history, so this takes the step, and goes back if it was another. */
static gboolean
try_history (KilnDocument *document, const KilnFileChange *change, gboolean is_undo)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (document);

  if (!(is_undo ? gtk_text_buffer_get_can_undo (buffer) : gtk_text_buffer_get_can_redo (buffer)))
    return FALSE;
  step_history (document, is_undo);
  if (has_checksum (document, change->after))
    return TRUE;
  step_history (document, !is_undo);
  return FALSE;
}

gboolean
kiln_rename_edits_is_next (const KilnRenaming *renaming, KilnDocument *document, gboolean is_undo)
{
  for (guint i = 0; i < renaming->changes->len; i++)
    {
      const KilnFileChange *change = renaming->changes->pdata[i];

      if (g_str_equal (change->path, kiln_document_get_path (document)) &&
          has_checksum (document, change->before) && try_history (document, change, is_undo))
        {
          step_history (document, !is_undo);
          return TRUE;
        }
    }
  return FALSE;
}

/* It goes from the end backwards, so that no edit moves another. */
static void
edit_document (const KilnRenaming *renaming, const KilnFileChange *change, KilnDocument *document)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (document);
  g_autofree char *text = kiln_document_dup_text (document);
  g_autoptr (GPtrArray) points = kiln_renaming_locate (renaming, change, text, NULL);
  const char *later = text + strlen (text);
  int offset = gtk_text_buffer_get_char_count (buffer);

  if (points == NULL)
    return;

  gtk_text_buffer_begin_user_action (buffer);
  for (guint i = points->len; i-- > 0; later = points->pdata[i])
    {
      GtkTextIter start, end;

      offset -= (int) g_utf8_pointer_to_offset (points->pdata[i], later);
      gtk_text_buffer_get_iter_at_offset (buffer, &start, offset);
      gtk_text_buffer_get_iter_at_offset (buffer, &end,
                                          offset + (int) g_utf8_strlen (renaming->old_name, -1));
      gtk_text_buffer_delete (buffer, &start, &end);
      gtk_text_buffer_insert (buffer, &start, renaming->new_name, -1);
    }
  gtk_text_buffer_end_user_action (buffer);
}

static void
edit_setups (const KilnRenaming *renaming, const KilnFileChange *change, KilnProgram *lone)
{
  g_autofree char *text = kiln_program_dup_lone_setups (lone);
  g_autofree char *changed =
      text != NULL ? kiln_renaming_rewrite (renaming, change, text, NULL) : NULL;
  g_autoptr (GBytes) raw = changed != NULL ? g_bytes_new (changed, strlen (changed)) : NULL;
  g_autoptr (KilnProject) project =
      raw != NULL ? kiln_project_parse (change->path, raw, NULL) : NULL;
  g_auto (GStrv) names = project != NULL ? kiln_project_dup_setups (project) : NULL;

  for (gsize i = 0; names != NULL && names[i] != NULL; i++)
    {
      g_autoptr (KilnSetup) setup = kiln_project_dup_setup (project, names[i], NULL);

      if (setup != NULL)
        kiln_program_store_setup (lone, setup, NULL);
    }
}

void
kiln_rename_edits_apply (const KilnRenaming *renaming,
                         KilnDocumentList *documents,
                         KilnProgram *lone,
                         gboolean use_history)
{
  for (guint i = 0; i < renaming->changes->len; i++)
    {
      const KilnFileChange *change = renaming->changes->pdata[i];
      KilnDocument *document = kiln_document_list_find (documents, change->path);

      if (is_lone_setups (lone, change->path))
        edit_setups (renaming, change, lone);
      else if (document != NULL && !(use_history && (try_history (document, change, TRUE) ||
                                                     try_history (document, change, FALSE))))
        edit_document (renaming, change, document);
    }
}

/* Having the document read its file would take a while, and the next step may come before that. */
void
kiln_rename_edits_mark_saved (const KilnRenaming *renaming,
                              KilnDocumentList *documents,
                              GHashTable *skipped)
{
  for (guint i = 0; i < renaming->changes->len; i++)
    {
      const KilnFileChange *change = renaming->changes->pdata[i];
      KilnDocument *document = kiln_document_list_find (documents, change->path);
      g_autoptr (GBytes) contents = NULL;
      g_autofree char *checksum = NULL;

      if (document == NULL || g_hash_table_contains (skipped, change->path) ||
          !has_checksum (document, change->after))
        continue;
      contents = kiln_document_dup_contents (document);
      checksum = kiln_text_checksum (contents);
      kiln_document_set_checksum (document, checksum);
      gtk_text_buffer_set_modified (GTK_TEXT_BUFFER (document), FALSE);
    }
}
