#include "config.h"

#include "ui/features/report/kiln-report-actions.h"

#include <glib/gi18n.h>

#include "ui/features/report/kiln-report-dialog.h"
#include "ui/features/report/kiln-report-draft.h"
#include "ui/features/report/kiln-run-draft.h"

typedef struct
{
  GtkWidget *parent;
  KilnReportModels models;
} Context;

/* A run that has gone wrong comes before the builds, which it shows to be fine. */
static void
report (GSimpleAction *action, GVariant *parameter, const Context *context)
{
  const KilnReportModels *models = &context->models;
  g_autoptr (KilnDraft) draft = kiln_run_draft_new_report (models->scheduler, models->launcher);

  if (draft == NULL)
    draft = kiln_report_draft_new (models->programs, models->scheduler);
  kiln_report_dialog_show (context->parent, C_ ("noun", "Report"), draft);
}

static void
export_run (GSimpleAction *action, GVariant *parameter, const Context *context)
{
  const KilnReportModels *models = &context->models;
  g_autoptr (KilnDraft) draft = kiln_run_draft_new_export (
      models->scheduler, models->launcher, kiln_device_selection_get_runners (models->selection));

  kiln_report_dialog_show (context->parent, _ ("Host Program"), draft);
}

static void
add_action (GActionMap *actions, const char *name, GCallback activate, const Context *model)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new (name, NULL);
  Context *context = g_memdup2 (model, sizeof *model);

  g_object_set_data_full (G_OBJECT (action), "kiln-context", context, g_free);
  g_signal_connect (action, "activate", activate, context);
  g_object_bind_property (model->models.programs, "has-active", action, "enabled",
                          G_BINDING_SYNC_CREATE);
  g_action_map_add_action (actions, G_ACTION (action));
}

void
kiln_report_actions_install (GActionMap *actions, GtkWidget *parent, const KilnReportModels *models)
{
  const Context context = { parent, *models };

  add_action (actions, "report", G_CALLBACK (report), &context);
  add_action (actions, "export-run", G_CALLBACK (export_run), &context);
}
