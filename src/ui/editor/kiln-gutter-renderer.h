#pragma once

#include "ui/documents/kiln-document.h"
#include "workbench/problems/kiln-problem-list.h"

G_BEGIN_DECLS

/* A KilnGutterRenderer draws a coloured sign beside each line of a KilnDocument that has a mark. */
#define KILN_TYPE_GUTTER_RENDERER (kiln_gutter_renderer_get_type ())
G_DECLARE_FINAL_TYPE (KilnGutterRenderer,
                      kiln_gutter_renderer,
                      KILN,
                      GUTTER_RENDERER,
                      GtkSourceGutterRenderer)

GtkSourceGutterRenderer *kiln_gutter_renderer_new (KilnProblemList *problems);

G_END_DECLS
