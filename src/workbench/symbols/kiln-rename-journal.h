#pragma once

#include "workbench/symbols/kiln-renaming.h"

G_BEGIN_DECLS

/* The journal keeps the last rename that the command line made in each project, which is known by
 * its folder @root. These functions block. */

gboolean kiln_rename_journal_store (const char *root, const KilnRenaming *renaming, GError **error);
KilnRenaming *kiln_rename_journal_load (const char *root, GError **error);
void kiln_rename_journal_forget (const char *root);

G_END_DECLS
