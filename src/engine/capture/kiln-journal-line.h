#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define KILN_MAX_JOURNAL_FIELDS 24

/* A KilnJournalLine is a line of a journal, split into its fields. */
typedef struct
{
  GStringChunk *strings; /* The texts that the functions return are kept here. */
  const char *word;
  guint n_fields;
  const char *keys[KILN_MAX_JOURNAL_FIELDS];
  const char *values[KILN_MAX_JOURNAL_FIELDS];
} KilnJournalLine;

/* Splits @text in place. */
void kiln_journal_line_split (KilnJournalLine *self, char *text);

/* Each of these returns 0 or NULL for a field that is absent or malformed. */
gboolean kiln_journal_line_is (const KilnJournalLine *self, const char *key, const char *value);
guint64 kiln_journal_line_get_size (const KilnJournalLine *self, const char *key);
int kiln_journal_line_get_int (const KilnJournalLine *self, const char *key);
guint kiln_journal_line_get_number (const KilnJournalLine *self, const char *key);
const char *kiln_journal_line_get_text (const KilnJournalLine *self, const char *key);
const char *kiln_journal_line_get_path (const KilnJournalLine *self, const char *key);
const char *kiln_journal_line_get_identifier (const KilnJournalLine *self, const char *key);
const char *kiln_journal_line_get_hex (const KilnJournalLine *self, const char *key);
const char *kiln_journal_line_get_blob (const KilnJournalLine *self, const char *key);
const char *kiln_journal_line_get_list (const KilnJournalLine *self, const char *key);

/* Returns the guint64s of a list, which may be none. */
GArray *kiln_journal_line_dup_sizes (const KilnJournalLine *self, const char *key);

G_END_DECLS
