#pragma once

#include "workbench/runs/kiln-replay.h"

G_BEGIN_DECLS

KilnReplay *kiln_replay_new (KilnDevice *device);

/* Appends the launch of @setup, and takes @message. @run may be NULL. */
const KilnReplayedLaunch *kiln_replay_add (KilnReplay *self,
                                           const KilnSetup *setup,
                                           KilnReplayOutcome outcome,
                                           char *message,
                                           KilnRun *run);

G_END_DECLS
