#pragma once

#include "core/data/kiln-array-compare.h"

G_BEGIN_DECLS

#define KILN_RUN_ERROR (kiln_run_error_quark ())

typedef enum
{
  KILN_RUN_ERROR_SETUP,  /* the set-up does not suit the kernel or the device */
  KILN_RUN_ERROR_KERNEL, /* no set-up could make the kernel run on this device */
} KilnRunError;

GQuark kiln_run_error_quark (void);

/* "NAME=VALUE" or "NAME:TYPE=VALUE", as docs/run.md describes them. */
typedef struct
{
  char *name;       /* a parameter's name or index */
  char *type;       /* NULL unless it overrides the driver's */
  char *value;      /* "2.5", "iota:N*N", "@photo.png" */
  gboolean is_flag; /* it may override a stored one, but no other flag */
} KilnBinding;

/* How to launch a kernel, in the user's own words: nothing is checked before a run. Whatever is
 * NULL or left out has a default. A set-up names no file to write, so a stranger's writes none. */
typedef struct
{
  char *name; /* in a project; else NULL */
  char *kernel;
  char *global; /* "1024" or "WIDTH,HEIGHT" */
  char *local;
  GPtrArray *arguments;    /* KilnBinding */
  GPtrArray *expectations; /* KilnBinding: what buffers and images must hold afterwards */
  char *tolerance;         /* "REL[,ABS]" */
  guint repeat;            /* launches to time; 0 leaves it to Kiln */

  char *folder;    /* where a relative "@PATH" starts; NULL is the working folder */
  gboolean strict; /* leaving out a number, a buffer or the global size is an error */
} KilnSetup;

KilnSetup *kiln_setup_new (void);
KilnSetup *kiln_setup_copy (const KilnSetup *self);
void kiln_setup_free (KilnSetup *self);

/* Stores a copy of @text in one of a set-up's strings. A blank @text is stored as NULL. */
void kiln_setup_set_text (char **field, const char *text);

/* Respells each relative "@PATH" so that it names the same file from @folder. If that is the
 * folder which the set-up has already, the disk is not touched. */
void kiln_setup_move (KilnSetup *self, const char *folder);

/* These work on a set-up's arguments or expectations. */

/* Replaces or adds the binding of @name. A NULL or blank @value removes it. */
void kiln_bindings_set (GPtrArray *bindings, const char *name, const char *type, const char *value);

/* The same for "NAME[:TYPE]=VALUE". */
gboolean kiln_bindings_parse (GPtrArray *bindings, const char *text, GError **error);

/* The last binding for a parameter's @name or @index, or NULL. */
const KilnBinding *kiln_bindings_find (GPtrArray *bindings, const char *name, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnSetup, kiln_setup_free)

G_END_DECLS
