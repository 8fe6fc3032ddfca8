#pragma once

#include "core/options/kiln-options.h"

G_BEGIN_DECLS

/* A *linked* program is made of *objects*, which are compiled apart and then linked. It is cooked
 * into one text, in which each object lies under a test of KILN_OBJECT_MACRO, and that text is
 * compiled once for each object.
 *
 * Its options are one list too. An option of the kind KILN_OPTION_PART says where those after it
 * go: a number starts an object that has so many sources, KILN_PART_LINK starts the options of the
 * link, and KILN_PART_ALL returns to those that every object gets. */

#define KILN_OBJECT_MACRO "__KILN_OBJECT__"
#define KILN_PART_FLAG "-kiln-part="
#define KILN_PART_LINK "link"
#define KILN_PART_ALL "all"

/* Returns 0 unless the options are those of a linked program. */
guint kiln_options_count_objects (const KilnOptions *self);

/* Returns the options with which to compile the object at @index. They define KILN_OBJECT_MACRO. */
KilnOptions *kiln_options_dup_for_object (const KilnOptions *self, guint index);
KilnOptions *kiln_options_dup_for_link (const KilnOptions *self);

/* Returns those of a program's @sources that make the object at @index. Returns NULL if the sources
 * are not those of several objects, as when they have been cooked into one already. */
GStrv
kiln_options_dup_object_sources (const KilnOptions *self, const char *const *sources, guint index);

/* Takes apart what kiln_options_spell() has returned, with any words that were added to its end.
 * The result has the string for each clCompileProgram(), and last the one for clLinkProgram(). It
 * is NULL unless the program is linked. */
GStrv kiln_spelt_options_split (const char *spelt);

/* Returns options as the driver gets them. A linked program has a line for each call. */
char *kiln_spelt_options_describe (const char *spelt);

/* Returns the line under which the object at @index lies in a cooked text. */
char *kiln_object_dup_guard (guint index);

G_END_DECLS
