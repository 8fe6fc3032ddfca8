#pragma once

#include "core/data/kiln-array-compare.h"

#include "core/run/kiln-signature.h"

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

/* A buffer whose value starts with this lies in shared virtual memory. */
#define KILN_SVM_PREFIX "svm:"

/* A value "shape:W,H:@PATH" gives the content of a file that shape. */
#define KILN_SHAPE_PREFIX "shape:"

/* Returns the PATH of a value "@PATH", or NULL if the value names no file. */
const char *kiln_binding_get_path (const KilnBinding *self);

/* A KilnSetup says how to launch a kernel, or a sequence of them, in the user's own words. Nothing
 * is checked before a run. Whatever is NULL or left out has a default. A set-up names no file to
 * write, so a stranger's writes none. */
typedef struct
{
  /* These fields describe a launch. They are all that counts in a step, which takes from its run
   * whatever it leaves out. */
  char *program;
  char *kernel;
  char *global; /* @global is text such as "1024" or "WIDTH,HEIGHT". */
  char *local;
  char *offset;
  GPtrArray *arguments; /* @arguments holds KilnBindings. */
  guint number;         /* @number is the N of a step's group. The numbers of a run's steps rise. */

  char *name;         /* @name is NULL unless the set-up is in a project. */
  GPtrArray *buffers; /* These KilnBindings are the named buffers and images. */
  GPtrArray *steps;   /* @steps holds KilnSetups. A run without steps is its own only step. */
  char *rounds;
  char *loop; /* @loop is "FIRST-LAST" or "N", in the steps' numbers. */
  char *swap; /* @swap is "NAME,NAME", or several such pairs with semicolons between them. */

  /* These KilnBindings say what buffers and images must hold afterwards. */
  GPtrArray *expectations;
  char *reference;       /* @reference is the path of a source whose results are expected. */
  char *tolerance;       /* @tolerance is "REL[,ABS]". */
  GPtrArray *tolerances; /* These KilnBindings give single outputs a tolerance of their own. */
  char *time_limit;      /* @time_limit is in seconds, unless it ends in "ms" or "us". */
  guint repeat;          /* @repeat is the number of launches to time, or 0 to let Kiln choose. */

  /* A teacher has chosen the tolerances, so a mismatch names none that would pass. */
  gboolean has_fixed_tolerances;

  /* These KilnBindings limit the modelled costs: see kiln-cost-limits.h. */
  GPtrArray *cost_limits;

  /* These describe a sweep, and mean nothing to a run. Each KilnBinding of @tries is a macro with
   * its values. @where is a condition on those, and @tune_time a budget in seconds. */
  GPtrArray *tries;
  char *where;
  char *tune_time;

  /* These KilnBindings are the facts of a launch that was recorded from an application. */
  GPtrArray *recorded;

  /* A relative path starts from @folder, or from the working folder if that is NULL. */
  char *folder;
  gboolean strict; /* Leaving out a number, a buffer or the global size is an error. */
} KilnSetup;

/* A KilnMoment is a point in a run: so many @rounds have ended, each with its swap, and then the
 * steps up to the number @step have run. A @step of 0 is none. For a step before or after the
 * loop, @rounds does not matter. */
typedef struct
{
  guint rounds;
  guint step;
} KilnMoment;

KilnSetup *kiln_setup_new (void);
KilnSetup *kiln_setup_copy (const KilnSetup *self);
void kiln_setup_free (KilnSetup *self);

/* Appends an empty step with the next number, and returns it. */
KilnSetup *kiln_setup_add_step (KilnSetup *self);

/* Returns the number of steps, which is 1 for a run that has none. */
guint kiln_setup_count_steps (const KilnSetup *self);

/* Returns the step at @index, or @self if it has no steps. */
const KilnSetup *kiln_setup_get_step (const KilnSetup *self, guint index);

/* Returns a single launch, made of the step at @index and of what that takes from its run. Of the
 * run's arguments it takes those that are parameters in @signature, or all if that is NULL. */
KilnSetup *
kiln_setup_dup_launch (const KilnSetup *self, guint index, const KilnSignature *signature);

/* Returns whether the set-up has steps or rounds. */
gboolean kiln_setup_is_sequence (const KilnSetup *self);

/* Returns whether the set-up is a launch of a capture. Its values are bytes as the application held
 * them, and so need not suit the types of the parameters. */
gboolean kiln_setup_is_recorded (const KilnSetup *self);

/* Adds the macro that @text spells with its values, as in "TILE=8,16". It fails on a second of that
 * name. */
gboolean kiln_setup_add_try (KilnSetup *self, const char *text, GError **error);
void kiln_setup_forget_sweep (KilnSetup *self);

/* Returns the paths of the data files, without touching the disk. */
GStrv kiln_setup_dup_data_files (const KilnSetup *self);

/* Returns all lists of KilnBindings whose values may name files, those of the steps too. */
GPtrArray *kiln_setup_list_bindings (const KilnSetup *self);

/* Reads the time limit, which is 0 @seconds if there is none. */
gboolean kiln_setup_read_time_limit (const KilnSetup *self, double *seconds, GError **error);

/* Stores a copy of @text in one of a set-up's strings. A blank @text is stored as NULL. */
void kiln_setup_set_text (char **field, const char *text);

/* Respells each relative path so that it names the same file from @folder. If that is the
 * folder which the set-up has already, the disk is not touched. */
void kiln_setup_move (KilnSetup *self, const char *folder);

/* These work on any of a set-up's lists of bindings. */

/* Replaces or adds the binding of @name. A NULL or blank @value removes it. */
void kiln_bindings_set (GPtrArray *bindings, const char *name, const char *type, const char *value);

/* Replaces or adds the binding that @text spells as "NAME[:TYPE]=VALUE". */
gboolean kiln_bindings_parse (GPtrArray *bindings, const char *text, GError **error);

/* Returns the binding of @name, or NULL. */
const KilnBinding *kiln_bindings_lookup (GPtrArray *bindings, const char *name);

/* Returns the last binding for a parameter's @name or @index, or NULL. */
const KilnBinding *kiln_bindings_find (GPtrArray *bindings, const char *name, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnSetup, kiln_setup_free)

G_END_DECLS
