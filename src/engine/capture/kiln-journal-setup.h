#pragma once

#include "core/run/kiln-setup.h"
#include "engine/capture/kiln-recording.h"

G_BEGIN_DECLS

/* Returns the set-up that repeats @launch, without a name or a program. It moves the data that the
 * set-up names into the project, and tells @facts what data it lacks. */
KilnSetup *kiln_journal_launch_to_setup (const KilnJournalLaunch *launch,
                                         KilnRecording *recording,
                                         KilnRecordedLaunch *facts,
                                         GError **error);

G_END_DECLS
