#pragma once

#include <glib-object.h>

#include "core/options/kiln-options.h"

G_BEGIN_DECLS

/* A KilnOptionItem is a define, an include path or a forced include as the user typed it, right or
 * wrong. Its properties are :text and :error. */
#define KILN_TYPE_OPTION_ITEM (kiln_option_item_get_type ())
G_DECLARE_FINAL_TYPE (KilnOptionItem, kiln_option_item, KILN, OPTION_ITEM, GObject)

/* Paths are relative to @base. */
KilnOptionItem *kiln_option_item_new (KilnOptionKind kind, const char *text, const char *base);

KilnOptionKind kiln_option_item_get_kind (KilnOptionItem *self);
const char *kiln_option_item_get_text (KilnOptionItem *self);
void kiln_option_item_set_text (KilnOptionItem *self, const char *text);

/* Returns what is wrong with the text, or NULL. */
const char *kiln_option_item_get_error (KilnOptionItem *self);

/* Adds nothing if the text is empty or wrong. */
void kiln_option_item_add_to (KilnOptionItem *self, KilnOptions *options);

G_END_DECLS
