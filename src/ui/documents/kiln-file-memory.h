#pragma once

#include "workbench/projects/kiln-program.h"

G_BEGIN_DECLS

/* A KilnFileMemory remembers the options and set-ups of lone source files. Each source has a record
 * of its own in a folder, so windows do not write over each other's, and damage to one costs no
 * other. */
#define KILN_TYPE_FILE_MEMORY (kiln_file_memory_get_type ())
G_DECLARE_FINAL_TYPE (KilnFileMemory, kiln_file_memory, KILN, FILE_MEMORY, GObject)

KilnFileMemory *kiln_file_memory_new (const char *folder);

/* Starts to read the record of the source at @path. */
void kiln_file_memory_recall (KilnFileMemory *self, const char *path);

/* Returns a new program as it was recalled or stored last, or NULL. */
KilnProgram *kiln_file_memory_create_program (KilnFileMemory *self, const char *path);

/* Starts to write the record of the lone @program, if that has changed. */
void kiln_file_memory_store (KilnFileMemory *self, KilnProgram *program);

/* Waits until all reads and writes are done. */
void kiln_file_memory_settle_async (KilnFileMemory *self,
                                    GAsyncReadyCallback callback,
                                    gpointer user_data);
void kiln_file_memory_settle_finish (KilnFileMemory *self, GAsyncResult *result);

G_END_DECLS
