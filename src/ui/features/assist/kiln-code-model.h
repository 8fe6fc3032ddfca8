#pragma once

#include "engine/assist/kiln-assistant.h"
#include "ui/documents/kiln-program-list.h"

G_BEGIN_DECLS

/* A KilnCodeModel puts questions about the active program, as it stands in the editor, for the
 * first of the chosen devices.
 *
 * ::outdated when earlier answers no longer hold, and typing has paused */
#define KILN_TYPE_CODE_MODEL (kiln_code_model_get_type ())
G_DECLARE_FINAL_TYPE (KilnCodeModel, kiln_code_model, KILN, CODE_MODEL, GObject)

/* Returns NULL if Kiln has no code assistance. */
KilnCodeModel *kiln_code_model_new (KilnDocumentList *documents,
                                    KilnProgramList *programs,
                                    KilnDeviceSelection *devices,
                                    KilnScheduler *scheduler);

KilnDocumentList *kiln_code_model_get_documents (KilnCodeModel *self);

/* Nothing can be asked without a program. */
gboolean kiln_code_model_has_program (KilnCodeModel *self);

/* Returns whether the device that decides how the program is read is still being looked for. */
gboolean kiln_code_model_awaits_device (KilnCodeModel *self);

/* The revision changes with every edit. */
guint64 kiln_code_model_get_revision (KilnCodeModel *self);

/* Returns whether @document is a part of the active program. Only those can be asked about. */
gboolean kiln_code_model_knows (KilnCodeModel *self, KilnDocument *document);

/* Returns the KilnLiterals of @document as it was last cooked, or NULL unless it is the active
 * program's host file. */
GPtrArray *kiln_code_model_get_literals (KilnCodeModel *self, KilnDocument *document);

/* A NULL @document stands for the entry file. Finish with kiln_assistant_ask_finish(). */
void kiln_code_model_ask_async (KilnCodeModel *self,
                                KilnQuestion question,
                                KilnDocument *document,
                                KilnPosition position,
                                GCancellable *cancellable,
                                GAsyncReadyCallback callback,
                                gpointer user_data);

G_END_DECLS
