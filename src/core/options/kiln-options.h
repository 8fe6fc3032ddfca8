#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum
{
  KILN_OPTION_DEFINE,       /* The value is "NAME", "NAME=VALUE" or "NAME(a)=VALUE". */
  KILN_OPTION_UNDEFINE,     /* The value is "NAME". */
  KILN_OPTION_INCLUDE_PATH, /* The value is a normalized folder. */

  /* The value is a normalized path, or a name to look for in the include paths. */
  KILN_OPTION_INCLUDE_FILE,

  KILN_OPTION_STANDARD,      /* The value is a version such as "CL1.2". */
  KILN_OPTION_SWITCH,        /* Every device gets this flag of the option table. */
  KILN_OPTION_VENDOR_SWITCH, /* Only its own platform gets this flag of the option table. */
  KILN_OPTION_PART,          /* This divides the options of a linked program: see kiln-objects.h. */
  KILN_OPTION_OTHER,         /* The value is a word that Kiln does not know. */
  KILN_OPTION_VERBATIM,      /* The value is sent untouched, after the others. */
} KilnOptionKind;

typedef struct
{
  KilnOptionKind kind;
  char *value;
} KilnOption;

/* A KilnOptions is an ordered list of build options. */
typedef struct _KilnOptions KilnOptions;

KilnOptions *kiln_options_new (void);
KilnOptions *kiln_options_copy (const KilnOptions *self);
void kiln_options_free (KilnOptions *self);

/* Returns whether both hold the same options in the same order. */
gboolean kiln_options_equal (const KilnOptions *self, const KilnOptions *other);

guint kiln_options_get_length (const KilnOptions *self);
const KilnOption *kiln_options_get (const KilnOptions *self, guint index);
void kiln_options_extend (KilnOptions *self, const KilnOptions *more);

/* Adds an option. It fails on a value that does not suit @kind, such as a macro name that is no
 * identifier. */
gboolean
kiln_options_add (KilnOptions *self, KilnOptionKind kind, const char *value, GError **error);

/* Adds the option at the start of @words, spelt as for a compiler. Paths are relative to @base;
 * NULL is the working folder. Returns how many words it took, or 0 on an error. */
guint kiln_options_add_words (KilnOptions *self,
                              const char *const *words,
                              const char *base,
                              GError **error);

/* Adds a whole option string, as a host program would pass it. Adds nothing on an error. */
gboolean
kiln_options_parse (KilnOptions *self, const char *string, const char *base, GError **error);

/* Returns the macro that a define or an undefine is about, or NULL for other options. */
char *kiln_option_dup_macro_name (const KilnOption *option);

/* Returns what kiln_options_parse() reads back, with paths relative to @base if that is not
 * NULL. */
char *kiln_option_to_string (const KilnOption *option, const char *base);
char *kiln_options_to_string (const KilnOptions *self, const char *base);

/* Returns the exact string for a device of @platform, which has no -I or -include, and has its
 * spaces respelt. Fails with KILN_ERROR_OPTION if an option cannot be spelt for that driver. */
char *kiln_options_spell (const KilnOptions *self, const char *platform, GError **error);

/* Returns whether @option is outside Kiln's table. Such an option of a project must not reach a
 * driver without the user's consent. */
gboolean kiln_option_is_untrusted (const KilnOption *option);

/* Returns the untrusted options as one string, or NULL if there are none. */
char *kiln_options_dup_untrusted (const KilnOptions *self);
void kiln_options_remove_untrusted (KilnOptions *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnOptions, kiln_options_free)

G_END_DECLS
