#pragma once

#include "core/cook/kiln-cooker.h"
#include "core/project/kiln-project.h"
#include "engine/kiln-engine.h"
#include "workbench/runs/kiln-run-list.h"

G_BEGIN_DECLS

/* What a lesson asks of the user's code: its installed set-up, options and data files, whatever has
 * become of them in the user's copy. Read-only. */
#define KILN_TYPE_EXAM (kiln_exam_get_type ())
G_DECLARE_FINAL_TYPE (KilnExam, kiln_exam, KILN, EXAM, GObject)

/* @project is the installed project, read as if it lay in the user's copy. @data_folder has the
 * installed files. */
KilnExam *
kiln_exam_new (KilnProject *project, const char *data_folder, gboolean needs_check, GError **error);

/* Whether a result is right only after a clean check. */
gboolean kiln_exam_needs_check (KilnExam *self);

/* Repeats each of the @runs, on its device, with the exam's set-up and the text that @cooker sees.
 * The error says why the code does not pass. */
void kiln_exam_take_async (KilnExam *self,
                           KilnEngine *engine,
                           KilnCooker *cooker,
                           KilnRunList *runs,
                           double timeout,
                           GCancellable *cancellable,
                           GAsyncReadyCallback callback,
                           gpointer user_data);
gboolean kiln_exam_take_finish (KilnExam *self, GAsyncResult *result, GError **error);

G_END_DECLS
