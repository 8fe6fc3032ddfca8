#pragma once

#include "engine/capture/kiln-unit-copy.h"

G_BEGIN_DECLS

/* KilnJournalPrograms turn the builds of a journal into the programs of a project. Builds that are
 * alike give one program, and the objects of a link are parts of its program. */
typedef struct _KilnJournalPrograms KilnJournalPrograms;

/* The programs' groups go into @keys, and their facts into @capture. All arguments are borrowed. */
KilnJournalPrograms *kiln_journal_programs_new (const KilnJournal *journal,
                                                const KilnUnitCopier *copier,
                                                GKeyFile *keys,
                                                KilnCapture *capture);
void kiln_journal_programs_free (KilnJournalPrograms *self);

/* Adds a build. The builds come in the journal's order, and @capture has the journal's devices. */
gboolean kiln_journal_programs_add (KilnJournalPrograms *self,
                                    const KilnJournalBuild *build,
                                    GError **error);

/* Returns the name of the program that @build gave, or NULL if it has no source. */
const char *kiln_journal_programs_find (KilnJournalPrograms *self, const KilnJournalBuild *build);

/* Returns @call with the device of @capture in place of the journal's. */
KilnRecordedCall kiln_journal_adopt_call (const KilnJournal *journal,
                                          const KilnCapture *capture,
                                          KilnRecordedCall call);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnJournalPrograms, kiln_journal_programs_free)

G_END_DECLS
