#pragma once

#include "workbench/texts/kiln-unsaved-texts.h"

G_BEGIN_DECLS

/* A KilnBreakpoints holds the breakpoints of a window, by file and line. They follow their text as
 * it is edited.
 *
 * ::changed */
#define KILN_TYPE_BREAKPOINTS (kiln_breakpoints_get_type ())
G_DECLARE_FINAL_TYPE (KilnBreakpoints, kiln_breakpoints, KILN, BREAKPOINTS, GObject)

typedef struct
{
  char *path;
  KilnPosition position; /* The breakpoint stays with the character that is here. */
  char *condition;       /* This is an expression of C, or NULL. */
} KilnUserBreakpoint;

KilnBreakpoints *kiln_breakpoints_new (KilnUnsavedTexts *texts);

/* The answers of these last until ::changed. */
guint kiln_breakpoints_get_length (KilnBreakpoints *self);
const KilnUserBreakpoint *kiln_breakpoints_get (KilnBreakpoints *self, guint index);
const KilnUserBreakpoint *
kiln_breakpoints_find (KilnBreakpoints *self, const char *path, guint line);

/* Replaces any breakpoint on that line. A blank @condition is none. */
void kiln_breakpoints_set (KilnBreakpoints *self,
                           const char *path,
                           KilnPosition position,
                           const char *condition);
void kiln_breakpoints_remove (KilnBreakpoints *self, const char *path, guint line);
void kiln_breakpoints_clear (KilnBreakpoints *self);

/* The file at @old_path has been given another name. */
void kiln_breakpoints_move (KilnBreakpoints *self, const char *old_path, const char *path);

G_END_DECLS
