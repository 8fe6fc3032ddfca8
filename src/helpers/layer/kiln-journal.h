#pragma once

#include "helpers/layer/kiln-lines.h"

extern KilnJournalTally *kiln_tally;

/* Returns the next number of a counter in the tally. */
#define KILN_TALLY_NEXT(counter) __atomic_add_fetch (&kiln_tally->counter, 1, __ATOMIC_SEQ_CST)

/* Maps the tally, and writes this process's first line. */
bool kiln_journal_start (void);

/* Appends @lines in one piece, and empties them. */
void kiln_journal_write (KilnLines *lines);

/* A journal ends at the first write that fails, so that it has no gap. */
bool kiln_journal_has_ended (void);

/* Tells the reader that something is missing because of the errno @number. */
void kiln_journal_note_error (int number);
