#pragma once

#include "engine/assist/kiln-assistant.h"
#include "kiln-test-rig.h"

G_BEGIN_DECLS

/* An assistant, and a program whose entry file is main.cl. */
typedef struct
{
  KilnTestFolder *folder;
  KilnAssistant *assistant;
  KilnOptions *options;
  KilnSubject subject;
  KilnPlace location;
} KilnTestAsker;

KilnTestAsker *kiln_test_asker_new (const char *options);
void kiln_test_asker_free (KilnTestAsker *self);

/* Makes @text the unsaved text of a file. A '$' in it marks the place that questions are about. */
void kiln_test_asker_type (KilnTestAsker *self, const char *name, const char *text);

/* @result is the address of a NULL. */
void kiln_test_asker_start (KilnTestAsker *self, KilnQuestion question, GAsyncResult **result);
KilnAnswer *kiln_test_finish_asking (GAsyncResult **result, GError **error);

/* Types @main, unless it is NULL, and asserts that there is an answer. */
KilnAnswer *kiln_test_asker_ask (KilnTestAsker *self, KilnQuestion question, const char *main);

/* Asserts that there are no two. */
const KilnSymbol *kiln_test_find_symbol (const KilnAnswer *answer, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnTestAsker, kiln_test_asker_free)

G_END_DECLS
