#pragma once

#include "core/source/kiln-diagnostic.h"
#include "core/source/kiln-source.h"

G_BEGIN_DECLS

/* A KilnCodeText is a text that a driver may have been given, cut into lines. */
typedef struct _KilnCodeText KilnCodeText;

typedef struct
{
  const KilnCodeText *owner;
  guint number;

  /* Both have @length bytes. In @code, spaces stand for comments and for what is under #if 0. */
  const char *text;
  const char *code;
  guint length;

  /* The lines of one paragraph have only code between them: no empty line, comment or directive.
   * So they keep their distance in whatever text a host program makes of the file. */
  guint paragraph;
} KilnCodeLine;

struct _KilnCodeText
{
  char *path;
  KilnSource *source;
  char *code;
  GArray *lines; /* @lines holds KilnCodeLines. */
};

/* It takes @source. */
KilnCodeText *kiln_code_text_new (const char *path, KilnSource *source);
void kiln_code_text_free (KilnCodeText *self);

/* Adds the text of the file at @path to @texts, or one for each kernel literal of a host file. */
void kiln_code_texts_add_file (GPtrArray *texts, const char *path, GBytes *contents);

/* Returns NULL if there is no line of that number. */
const KilnCodeLine *kiln_code_text_get_line (const KilnCodeText *self, guint number);

gboolean kiln_code_line_is_blank (const KilnCodeLine *self);

/* Moves @diagnostic to where this line is in its file. A @column of 0 stands for the whole line. */
void kiln_code_line_place (const KilnCodeLine *self, guint column, KilnDiagnostic *diagnostic);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnCodeText, kiln_code_text_free)

G_END_DECLS
