#pragma once

#include "core/source/kiln-diagnostic.h"
#include "core/source/kiln-excerpt.h"

G_BEGIN_DECLS

#define KILN_NO_INCLUSION G_MAXUINT

/* A KilnInclusion records one occasion on which a file was inlined. */
typedef struct
{
  const char *path;
  const char *name; /* Kiln's #line directives call the file @name. */
  guint parent;     /* @parent is the inclusion that holds the #include, or KILN_NO_INCLUSION. */
  guint parent_line;

  /* If there is an @excerpt, the source lines in the map are its lines, not those of the file. */
  KilnExcerpt *excerpt;
} KilnInclusion;

typedef enum
{
  KILN_SPAN_COPIED,    /* The span has the user's lines, one for one. */
  KILN_SPAN_GENERATED, /* The span has Kiln's lines, which all stand for one line of the user's. */
  KILN_SPAN_NUMBERING, /* The span is generated too, but only sets the line number. */
} KilnSpanKind;

/* A KilnSpan is a run of cooked lines from one inclusion. */
typedef struct
{
  KilnSpanKind kind;
  guint inclusion;
  guint source_line;

  /* These fields say what a driver that follows #line calls the span's first line. */
  const char *name;
  guint named_line;

  guint cooked_line;
  guint n_lines;
  gsize length;
} KilnSpan;

/* A KilnLineMap relates cooked lines, source lines and #line positions. Fill it, then only read
 * it. */
typedef struct _KilnLineMap KilnLineMap;

KilnLineMap *kiln_line_map_new (void);
void kiln_line_map_free (KilnLineMap *self);

/* Paths and names in the map must come from here, so that they compare by address. */
const char *kiln_line_map_intern (KilnLineMap *self, const char *string);

guint kiln_line_map_add_inclusion (KilnLineMap *self, const KilnInclusion *inclusion);
const KilnInclusion *kiln_line_map_get_inclusion (KilnLineMap *self, guint index);
guint kiln_line_map_get_n_inclusions (KilnLineMap *self);

/* Appends @span, and sets its cooked line. */
void kiln_line_map_add_span (KilnLineMap *self, const KilnSpan *span);
const KilnSpan *kiln_line_map_get_spans (KilnLineMap *self, guint *n_spans);

/* Moves every span down, to make room for lines at the top that map to nothing. */
void kiln_line_map_shift (KilnLineMap *self, guint n_lines);

/* Describes one cooked line in @line, as a span of its own. */
gboolean kiln_line_map_look_up (KilnLineMap *self, guint cooked_line, KilnSpan *line);

/* These return a cooked line, or 0 if there is none. */
guint kiln_line_map_find_source (KilnLineMap *self, const char *path, guint line);
guint kiln_line_map_find_named (KilnLineMap *self, const char *name, guint line);

gboolean kiln_line_map_has_name (KilnLineMap *self, const char *name);

/* Returns where a @column of the first line of @line is in the user's files. The origin has a path,
 * but has a line start only if it is in an excerpt. */
KilnSpot kiln_line_map_find_origin (KilnLineMap *self, const KilnSpan *line, guint column);

/* Puts a diagnostic that has no place yet on the first line of @line, which is @text. A @column of
 * 0 stands for the whole line, and @text may then be NULL. */
void kiln_line_map_place (KilnLineMap *self,
                          const KilnSpan *line,
                          guint column,
                          const char *text,
                          gsize length,
                          KilnDiagnostic *diagnostic);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnLineMap, kiln_line_map_free)

G_END_DECLS
