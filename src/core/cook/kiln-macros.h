#pragma once

#include "core/cook/kiln-logic.h"
#include "core/options/kiln-options.h"
#include "core/source/kiln-source.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_MEANING_OUTSIDE, /* The name means whatever the options and the device gave it. */
  KILN_MEANING_DEFINED,
  KILN_MEANING_UNDEFINED,
  KILN_MEANING_LOST, /* The meaning is too tangled to follow. */
} KilnMeaningKind;

/* A KilnMeaning is one of the things that a name can stand for at some place. */
typedef struct
{
  KilnMeaningKind kind;
  KilnCondition when;
  KilnDirective *definition;
  guint serial; /* @serial tells the name's #defines and #undefs apart. It is 0 for none of them. */
} KilnMeaning;

/* A KilnMacroScope is a branch of a conditional group. */
typedef struct
{
  guint depth;
  guint serial;
} KilnMacroScope;

/* A KilnMacros holds what is known about each macro at the place that the cook has reached. */
typedef struct _KilnMacros KilnMacros;

/* With @options_are_final, a name that no driver defines is taken to be as @options leave it. */
KilnMacros *
kiln_macros_new (KilnLogic *logic, const KilnOptions *options, gboolean options_are_final);
void kiln_macros_free (KilnMacros *self);

KilnLogic *kiln_macros_get_logic (KilnMacros *self);

/* Enters a branch that is reached @when, which must imply kiln_macros_get_reach(). */
void kiln_macros_enter (KilnMacros *self, KilnCondition when);
void kiln_macros_leave (KilnMacros *self);
KilnCondition kiln_macros_get_reach (KilnMacros *self);
KilnMacroScope kiln_macros_get_scope (KilnMacros *self);
gboolean kiln_macros_is_inside (KilnMacros *self, KilnMacroScope scope);

/* Defines @name, or undefines it if @definition is NULL. Returns the serial of the new meaning. */
guint kiln_macros_set (KilnMacros *self, const char *name, KilnDirective *definition);

void kiln_macros_push (KilnMacros *self, const char *name);
void kiln_macros_pop (KilnMacros *self, const char *name);

/* Assumes that nothing outside the source defines the include guard @name, unless the options do or
 * the source has tested it already. */
void kiln_macros_assume_guard (KilnMacros *self, const char *name);

KilnCondition kiln_macros_is_defined (KilnMacros *self, const char *name);

/* Appends each KilnMeaning that @name can have @when; they exclude each other. Returns whether the
 * only one is certain even if all of the cook's assumptions are false. */
gboolean
kiln_macros_look_up (KilnMacros *self, const char *name, KilnCondition when, GArray *meanings);

gboolean kiln_macros_was_set (KilnMacros *self, const char *name);
gboolean kiln_macros_was_undefined (KilnMacros *self, const char *name);

/* Returns the -D option of that name as a #define, or NULL if there is none. */
KilnDirective *kiln_macros_get_option (KilnMacros *self, const char *name);

/* Returns whether kiln_macros_get_option() is the whole truth about what @name is given from
 * outside. */
gboolean kiln_macros_is_outside_known (KilnMacros *self, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnMacros, kiln_macros_free)

G_END_DECLS
