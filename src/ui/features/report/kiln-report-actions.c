#include "ui/features/report/kiln-report-actions.h"

#include "ui/features/report/kiln-report-dialog.h"

typedef struct
{
  GtkWidget *parent;
  KilnEngine *engine;
  KilnProgramList *programs;
  KilnScheduler *scheduler;
} Context;

static void
report (GSimpleAction *action, GVariant *parameter, const Context *context)
{
  g_autoptr (KilnReportDraft) draft =
      kiln_report_draft_new (context->engine, context->programs, context->scheduler);

  kiln_report_dialog_show (context->parent, draft);
}

void
kiln_report_actions_install (GActionMap *actions,
                             GtkWidget *parent,
                             KilnEngine *engine,
                             KilnProgramList *programs,
                             KilnScheduler *scheduler)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new ("report", NULL);
  Context *context = g_new (Context, 1);

  *context = (Context){ parent, engine, programs, scheduler };
  g_object_set_data_full (G_OBJECT (action), "kiln-context", context, g_free);
  g_signal_connect (action, "activate", G_CALLBACK (report), context);
  g_object_bind_property (programs, "has-active", action, "enabled", G_BINDING_SYNC_CREATE);
  g_action_map_add_action (actions, G_ACTION (action));
}
