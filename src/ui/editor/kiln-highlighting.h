#pragma once

#include <gtksourceview/gtksource.h>

G_BEGIN_DECLS

/* Highlights @buffer as OpenCL C, in colours that follow the light or dark style. */
void kiln_highlighting_apply (GtkSourceBuffer *buffer);

G_END_DECLS
