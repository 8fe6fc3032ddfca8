#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* A *ledger* is a text file that grows by a line for each record, so a kill can spoil only the last
 * line. A record is a GVariant of the type "a{sv}". The first line has the format's version. These
 * functions block. */

/* Returns the path of the ledger @name, in the user's folder for ledgers of that @kind. */
char *kiln_ledger_dup_path (const char *kind, const char *name);

/* Returns an array that owns its records. */
GPtrArray *kiln_ledger_records_new (void);

/* Returns the records that are whole, which are none if there is no such file. It fails on a file
 * of a newer version, which must then be left alone. */
GPtrArray *kiln_ledger_read (const char *path, GError **error);

/* Adds the @records in one write. It creates the file if need be. */
gboolean kiln_ledger_append (const char *path, GPtrArray *records, GError **error);

gboolean kiln_ledger_replace (const char *path, GPtrArray *records, GError **error);

/* Removes the ledgers beside @path that were written longest ago, until the others fit the limits.
 */
void kiln_ledger_make_room (const char *path, guint max_files, guint64 max_size);

G_END_DECLS
