#pragma once

#include "helpers/oclgrind/kiln-code.h"

G_BEGIN_DECLS

/* A KilnTables numbers the parts of a program that a record mentions, and keeps global memory as
 * the group found it. */
typedef struct _KilnTables KilnTables;

KilnTables *kiln_tables_new (void);

/* Frees @self, and stores KILN_PART_TABLES and KILN_PART_CONTENT in @parts. */
void kiln_tables_finish (KilnTables *self, const KilnGroupFacts *facts, GBytes **parts);

/* Adds a new site, and returns its index. */
guint kiln_tables_add_site (KilnTables *self, const KilnInstruction *instruction);

guint kiln_tables_find_variable (KilnTables *self, const KilnVariable *variable);

/* Adds the memory from @start on, whose flags are KilnRegionFlags. */
void kiln_tables_add_region (KilnTables *self,
                             const KilnVariable *variable,
                             guint argument,
                             const KilnTouch *start);

/* Keeps the pages of global memory that @touch reaches, unless it has them. Returns how many bytes
 * that has added. */
gsize kiln_tables_keep_pages (KilnTables *self, const KilnTouch *touch);

G_END_DECLS
