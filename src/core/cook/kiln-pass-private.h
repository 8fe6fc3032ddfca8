#pragma once

#include "core/cook/kiln-cooked-private.h"
#include "core/cook/kiln-expander.h"
#include "core/cook/kiln-frame.h"
#include "core/cook/kiln-pass.h"

G_BEGIN_DECLS

typedef struct
{
  KilnCook *cook;
  KilnLogic *logic;
  KilnMacros *macros;
  KilnCookWriter *output;

  GPtrArray *faults;
  GHashTable *failures;  /* kiln_cooked_new() describes @failures. */
  GHashTable *histories; /* @histories maps each KilnSource to its KilnHistory. */
  GPtrArray *outside;    /* These KilnFiles from outside the project went in. */
  GPtrArray *withheld;   /* These KilnFiles were left out. */

  guint64 work;
  guint n_inclusions;
  gsize source_length; /* @source_length is the total length of the distinct files so far. */
  guint64 source_directives;

  gboolean a_macro_has_include;
  gboolean stopped;
  gboolean must_rerun;
} KilnPass;

/* A KilnHistory is what a pass remembers of a file, by whichever path it reached the file. */
typedef struct
{
  char *once_macro;
  KilnDirective once_definition;
  gboolean may_be_once;
  KilnMacroScope included_in;
} KilnHistory;

/* A KilnGroup is a conditional group that is open. */
typedef struct
{
  KilnCondition untaken; /* Under this condition, no branch so far is taken. */
  gboolean is_off;       /* This branch is under an "#if 0". */
  gboolean outer_is_off;
  guint n_detours; /* @n_detours is the frame's count at the #if. */
  guint n_nested_ifs;
} KilnGroup;

/* A KilnVisit is the state of a pass inside one inclusion of a file. */
typedef struct
{
  KilnPass *pass;
  KilnFrame frame;
  GArray *groups;
  KilnCondition reach; /* The file's start is reached under this condition. */
  gboolean has_line_directive;
} KilnVisit;

/* These are in kiln-pass.c. */
KilnHistory *kiln_pass_get_history (KilnPass *self, const KilnFile *file);
void
kiln_pass_inline (KilnPass *self, const KilnFile *file, KilnVisit *parent, KilnDirective *include);
gboolean kiln_pass_withhold (KilnPass *self, const KilnFile *file);
KilnDiagnostic *
kiln_pass_refuse (KilnVisit *visit, const KilnDirective *directive, const char *message);
GPtrArray *kiln_pass_expand (KilnVisit *visit,
                             const KilnDirective *directive,
                             const KilnToken *tokens,
                             KilnExpandMode mode);

/* These are in kiln-pass-groups.c. */
void kiln_pass_open_group (KilnVisit *visit, KilnDirective *directive);
void kiln_pass_continue_group (KilnVisit *visit, KilnDirective *directive);
void kiln_pass_close_group (KilnVisit *visit, KilnDirective *directive);
gboolean kiln_pass_is_off (KilnVisit *visit);

/* These are in kiln-pass-includes.c. */
void kiln_pass_include (KilnVisit *visit, KilnDirective *directive);
void kiln_pass_include_first (KilnPass *self, const char *name);
void kiln_pass_mark_once (KilnVisit *visit, KilnDirective *directive);

/* These are in kiln-pass-checks.c. */
char *kiln_pass_spell_check (KilnPass *self, const KilnExpansion *expansion);
void kiln_pass_mark_macro (KilnVisit *visit, const KilnDirective *directive, guint serial);

G_END_DECLS
