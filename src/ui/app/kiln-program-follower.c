#include "ui/app/kiln-program-follower.h"

#include "ui/editor/kiln-cursor.h"

static void
follow_document (KilnFrontEditor *front, GParamSpec *pspec, KilnProgramList *programs)
{
  KilnDocument *document = kiln_front_editor_get_document (front);

  if (document != NULL)
    kiln_program_list_follow (programs, kiln_document_get_path (document));
}

/* Between the literals, the last choice stays. */
static void
follow_cursor (KilnFrontEditor *front, KilnScheduler *scheduler)
{
  KilnDocument *document = kiln_front_editor_get_document (front);
  KilnProgram *program = kiln_scheduler_get_program (scheduler);
  KilnCooked *cooked = kiln_scheduler_get_cooked (scheduler);
  GPtrArray *literals = cooked != NULL ? kiln_cooked_get_literals (cooked) : NULL;
  guint line;

  /* After an edit the lines of the literals are known again only with the next cook. */
  if (document == NULL || literals == NULL || literals->len < 2 ||
      kiln_scheduler_is_outdated (scheduler) || kiln_scheduler_is_cooking (scheduler) ||
      !g_str_equal (kiln_document_get_path (document), kiln_program_get_entry (program)))
    return;

  line = kiln_cursor_get_position (kiln_front_editor_get_view (front)).line;
  for (guint i = literals->len; i-- > 0;)
    {
      const KilnLiteral *literal = literals->pdata[i];

      if (line >= literal->first_line && line <= literal->last_line)
        {
          kiln_program_set_literal (program, i);
          return;
        }
    }
}

void
kiln_program_follower_install (KilnFrontEditor *front,
                               KilnProgramList *programs,
                               KilnScheduler *scheduler)
{
  g_signal_connect_object (front, "notify::document", G_CALLBACK (follow_document), programs,
                           G_CONNECT_DEFAULT);
  g_signal_connect_object (front, "cursor-moved", G_CALLBACK (follow_cursor), scheduler,
                           G_CONNECT_DEFAULT);
  g_signal_connect_object (scheduler, "cooked", G_CALLBACK (follow_cursor), front,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}
