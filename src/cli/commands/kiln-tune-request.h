#pragma once

#include "cli/commands/kiln-one-launch.h"
#include "core/tune/kiln-ranking.h"

G_BEGIN_DECLS

/* Gives the launch's set-up the sweep that the flags ask for. It fails if that is unsound, or if
 * kiln_tune_request_store() is sure to fail. */
gboolean kiln_tune_request_apply (const KilnCliArguments *arguments,
                                  const KilnOneLaunch *launch,
                                  GError **error);

/* Carries out --keep and --save-setup. A lone source file gets a project beside it. */
gboolean kiln_tune_request_store (const KilnCliTune *flags,
                                  const KilnOneLaunch *launch,
                                  const KilnRanking *ranking,
                                  GError **error);

G_END_DECLS
