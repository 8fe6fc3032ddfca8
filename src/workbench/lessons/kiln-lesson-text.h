#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum
{
  KILN_PASSAGE_EXPLANATION,
  KILN_PASSAGE_TASK,
  KILN_PASSAGE_FOLDED, /* This is a hint or an answer, which shows only on request. */
} KilnPassageRole;

/* A KilnPassage is what stands before the first heading of level 2, or under one. */
typedef struct
{
  KilnPassageRole role;
  char *heading; /* @heading is plain text. It is NULL for the opening passage. */
  char *markup;  /* @markup is for Pango, and has no links. */
  char *plain;   /* @plain is for a terminal, and keeps the author's line breaks. */
} KilnPassage;

/* A KilnLessonText is a lesson's Markdown, laid out as docs/guide/writing-lessons.md says. Links,
 * pictures and HTML become text, so showing it reads and follows nothing. */
typedef struct
{
  char *title;         /* @title is NULL if the text does not start with a heading of level 1. */
  char *summary;       /* @summary may be NULL. */
  GPtrArray *passages; /* @passages holds KilnPassages. */
} KilnLessonText;

/* Returns whether the name is "lesson.md" or that of a translation, such as "lesson.de.md". */
gboolean kiln_path_is_lesson_text (const char *path);

/* Returns a translated text for a teacher to start from, with each kind of passage. */
char *kiln_lesson_text_dup_outline (void);

/* Fails only on a text that is too large to show. */
KilnLessonText *kiln_lesson_text_parse (const char *markdown, GError **error);
void kiln_lesson_text_free (KilnLessonText *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnLessonText, kiln_lesson_text_free)

G_END_DECLS
