#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* A KilnSettingsStore holds the stored preferences. GLib reads and writes their file in the thread
 * that uses them, so the main thread works on a copy in memory, and another thread keeps the file
 * and the copy alike. */
typedef struct _KilnSettingsStore KilnSettingsStore;

GSettingsSchema *kiln_settings_store_get_schema (void);

/* Reads the preferences in @config_folder at once. */
KilnSettingsStore *kiln_settings_store_open (const char *config_folder);

GSettings *kiln_settings_store_get_copy (KilnSettingsStore *self);

/* Both wait until the changes so far are in the file. */
void kiln_settings_store_flush (KilnSettingsStore *self);
void kiln_settings_store_close (KilnSettingsStore *self);

G_END_DECLS
