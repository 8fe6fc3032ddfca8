#pragma once

#include "core/data/kiln-array-compare.h"

G_BEGIN_DECLS

#define KILN_RUN_ERROR (kiln_run_error_quark ())

typedef enum
{
  KILN_RUN_ERROR_SETUP,  /* The set-up does not suit the kernel or the device. */
  KILN_RUN_ERROR_KERNEL, /* No set-up could make the kernel run on this device. */
} KilnRunError;

GQuark kiln_run_error_quark (void);

/* A KilnBinding is "NAME=VALUE" or "NAME:TYPE=VALUE", as docs/reference/running.md describes
 * them. */
typedef struct
{
  char *name;       /* @name is a parameter's name or index. */
  char *type;       /* @type is NULL unless it overrides the driver's type. */
  char *value;      /* @value is text such as "2.5", "iota:N*N" or "@photo.png". */
  gboolean is_flag; /* A flag may override a stored binding, but not another flag. */
} KilnBinding;

/* A KilnSetup says how to launch a kernel, in the user's own words. Nothing is checked before a
 * run. Whatever is NULL or left out has a default. A set-up names no file to write, so a stranger's
 * writes none. */
typedef struct
{
  char *name; /* @name is NULL unless the set-up is in a project. */
  char *kernel;
  char *global; /* @global is text such as "1024" or "WIDTH,HEIGHT". */
  char *local;
  GPtrArray *arguments; /* @arguments holds KilnBindings. */

  /* These KilnBindings say what buffers and images must hold afterwards. */
  GPtrArray *expectations;

  char *tolerance; /* @tolerance is "REL[,ABS]". */
  guint repeat;    /* @repeat is the number of launches to time, or 0 to let Kiln choose. */

  /* A relative "@PATH" starts from @folder, or from the working folder if that is NULL. */
  char *folder;

  gboolean strict; /* Leaving out a number, a buffer or the global size is an error. */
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

/* Replaces or adds the binding that @text spells as "NAME[:TYPE]=VALUE". */
gboolean kiln_bindings_parse (GPtrArray *bindings, const char *text, GError **error);

/* Returns the last binding for a parameter's @name or @index, or NULL. */
const KilnBinding *kiln_bindings_find (GPtrArray *bindings, const char *name, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnSetup, kiln_setup_free)

G_END_DECLS
