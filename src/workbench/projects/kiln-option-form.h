#pragma once

#include <gio/gio.h>

#include "core/options/kiln-option-table.h"
#include "workbench/projects/kiln-option-item.h"

G_BEGIN_DECLS

/* A KilnOptionForm holds build options as the user edits them. Wrong input stays in the form, with
 * its error, and is left out of the options.
 *
 * ::changed after any change */
#define KILN_TYPE_OPTION_FORM (kiln_option_form_get_type ())
G_DECLARE_FINAL_TYPE (KilnOptionForm, kiln_option_form, KILN, OPTION_FORM, GObject)

/* Paths are shown and read relative to @base. */
KilnOptionForm *kiln_option_form_new (const KilnOptions *options, const char *base);

/* The standard is a version such as "CL1.2", or NULL for the driver's default. */
const char *kiln_option_form_get_standard (KilnOptionForm *self);
void kiln_option_form_set_standard (KilnOptionForm *self, const char *standard);

/* Returns the KilnOptionItems of a kind. Undefines are listed among the defines, as their order
 * matters. */
GListModel *kiln_option_form_get_items (KilnOptionForm *self, KilnOptionKind kind);
KilnOptionItem *
kiln_option_form_add_item (KilnOptionForm *self, KilnOptionKind kind, const char *text);
void kiln_option_form_remove_item (KilnOptionForm *self, KilnOptionItem *item);

/* @options must be those that the form was made of, but for their include paths. */
void kiln_option_form_replace_include_paths (KilnOptionForm *self, const KilnOptions *options);

gboolean kiln_option_form_get_switch (KilnOptionForm *self, const KilnSwitch *option);
void kiln_option_form_set_switch (KilnOptionForm *self, const KilnSwitch *option, gboolean on);

const char *kiln_option_form_get_free_text (KilnOptionForm *self);
gboolean kiln_option_form_get_verbatim (KilnOptionForm *self);
void kiln_option_form_set_free_text (KilnOptionForm *self, const char *text, gboolean verbatim);
const char *kiln_option_form_get_free_text_error (KilnOptionForm *self);

/* Returns the first error of any field, or NULL. */
const char *kiln_option_form_get_error (KilnOptionForm *self);

/* Returns the very options that the form was made of, until it is edited. After that, they keep
 * their order as far as they can. */
KilnOptions *kiln_option_form_dup_options (KilnOptionForm *self);

G_END_DECLS
