#pragma once

#include "core/cook/kiln-cooked.h"
#include "core/options/kiln-options.h"
#include "core/run/kiln-setup.h"

G_BEGIN_DECLS

/* This point stands for the program's own options, with none of the space's values. */
#define KILN_UNTUNED G_MAXUINT64

/* A KilnMacroAxis is a macro with the values to try. */
typedef struct
{
  char *name;
  GStrv values;
  guint n_values;
  guint64 stride; /* The next value is this many points away. */
} KilnMacroAxis;

/* A KilnMacroSpace holds all combinations of some macros' values. Each is a *point*, which is a
 * number below @size. It is reference counted, and read-only once its condition is bound. */
typedef struct
{
  KilnMacroAxis *axes;
  guint n_axes;
  guint64 size;
  char *condition; /* This is NULL if all points are wanted. */
  char *bound;     /* This is the @condition, with all macros but the axes expanded. */
} KilnMacroSpace;

/* Reads the sweep of @setup. */
KilnMacroSpace *kiln_macro_space_new (const KilnSetup *setup, GError **error);
KilnMacroSpace *kiln_macro_space_ref (KilnMacroSpace *self);
void kiln_macro_space_unref (KilnMacroSpace *self);

/* Lets the condition name the macros of @options and of @cooked too. It fails if the condition
 * names one that the source defines differently from point to point. */
gboolean kiln_macro_space_bind_condition (KilnMacroSpace *self,
                                          const KilnOptions *options,
                                          KilnCooked *cooked,
                                          GError **error);

/* Sets @is_wanted to whether @point meets the condition. */
gboolean kiln_macro_space_test (const KilnMacroSpace *self,
                                guint64 point,
                                gboolean *is_wanted,
                                GError **error);

/* A *place* is the index of a value on its axis. */
guint kiln_macro_space_get_place (const KilnMacroSpace *self, guint64 point, guint axis);
guint64 kiln_macro_space_move (const KilnMacroSpace *self, guint64 point, guint axis, guint place);
const char *kiln_macro_space_get_value (const KilnMacroSpace *self, guint64 point, guint axis);

/* Returns a -D for each axis, or none for KILN_UNTUNED. */
KilnOptions *kiln_macro_space_dup_options (const KilnMacroSpace *self, guint64 point);

/* Returns text such as "TILE=16 ROWS=4". */
char *kiln_macro_space_describe (const KilnMacroSpace *self, guint64 point);

/* These turn a point into a floating "a{ss}" and back, by which another space can know it. */
GVariant *kiln_macro_space_pack (const KilnMacroSpace *self, guint64 point);
gboolean kiln_macro_space_unpack (const KilnMacroSpace *self, GVariant *values, guint64 *point);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnMacroSpace, kiln_macro_space_unref)

G_END_DECLS
