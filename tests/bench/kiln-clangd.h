#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* clangd with one file open, as the peer of code assistance. Its answers are JSON. */
typedef struct _KilnClangd KilnClangd;

/* Writes @arguments beside @path, where clangd looks for them. NULL if it is not installed. */
KilnClangd *kiln_clangd_new (const char *path, const char *const *arguments);
void kiln_clangd_free (KilnClangd *self);

/* Both replace the file's text first. @line and @character count from 1. */
char *kiln_clangd_diagnose (KilnClangd *self, const char *text);
char *kiln_clangd_complete (KilnClangd *self, const char *text, guint line, guint character);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnClangd, kiln_clangd_free)

G_END_DECLS
