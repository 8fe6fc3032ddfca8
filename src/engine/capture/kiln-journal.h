#pragma once

#include <gio/gio.h>

#include "core/project/kiln-capture.h"

G_BEGIN_DECLS

/* A KilnJournal is what the journals of all the processes say, in the order in which it happened.
 * protocol/kiln-journal-format.h describes the fields. The application can overwrite a journal by
 * accident, so a line that makes no sense is passed over, and whatever it would have set stays
 * empty. Each blob is a valid name, or NULL. */

typedef struct
{
  const char *path; /* A header has either an absolute @path or a @name. */
  const char *name;
  const char *blob;
} KilnJournalHeader;

typedef enum
{
  KILN_ORIGIN_OTHER,
  KILN_ORIGIN_SOURCE,
  KILN_ORIGIN_BINARY,
  KILN_ORIGIN_IL,
  KILN_ORIGIN_LINK,
} KilnProgramOrigin;

typedef struct
{
  guint number;
  KilnRecordedCall call;
  KilnProgramOrigin origin;
  const char *options; /* @options is never NULL. */
  const char *folder;  /* @folder is absolute. */
  const char *source;
  const char *log;
  GArray *lengths; /* These guint64s are the sizes of the source's strings. */
  GArray *headers;

  /* These earlier builds were linked, or made the binary. One that is not known is NULL. */
  GPtrArray *inputs;
} KilnJournalBuild;

typedef struct
{
  gboolean is_image;
  gboolean is_shared;
  gboolean is_writable;
  guint64 size;
  const char *before;
  const char *after;
  gboolean is_unreadable; /* The layer tried in vain to store a content. */

  guint type;
  guint order;
  guint format;
  guint64 width;
  guint64 height;
  guint64 depth;
  guint64 layers;
} KilnJournalMemory;

typedef enum
{
  KILN_GIVEN_UNKNOWN,
  KILN_GIVEN_VALUE,
  KILN_GIVEN_EMPTY,
  KILN_GIVEN_NULL,
  KILN_GIVEN_MEMORY,
  KILN_GIVEN_SAMPLER,
} KilnGiven;

typedef struct
{
  KilnGiven kind;
  const char *name; /* @name is an identifier, or NULL if the driver did not tell it. */
  const char *bytes;
  guint memory; /* @memory is an index into the launch's memories. */
  guint64 offset;
  guint64 size;

  gboolean is_normalized;
  guint addressing;
  guint filter;
} KilnJournalArgument;

typedef struct
{
  guint number;
  KilnRecordedCall call;
  const KilnJournalBuild *build; /* @build is NULL if it is not known. */
  const char *kernel;            /* @kernel is an identifier. */

  /* These are lists of numbers. The last two may be NULL. */
  const char *global;
  const char *local;
  const char *offset;

  KilnGap omitted;
  gboolean is_indirect;
  guint n_arguments; /* If the process ended early, there are fewer @arguments than this. */
  GArray *arguments;
  GArray *memories;
} KilnJournalLaunch;

typedef struct
{
  guint n_processes;
  guint n_refusals;
  GPtrArray *executables;
  GPtrArray *devices; /* These KilnRecordedDevices all differ. */
  GPtrArray *builds;
  GPtrArray *launches;
  GStringChunk *strings;
} KilnJournal;

/* Reads the journals of the processes, which are GBytes. */
KilnJournal *kiln_journal_parse (GPtrArray *texts);
void kiln_journal_free (KilnJournal *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnJournal, kiln_journal_free)

G_END_DECLS
