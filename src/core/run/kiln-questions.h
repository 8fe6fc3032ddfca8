#pragma once

#include "core/data/kiln-element-type.h"

G_BEGIN_DECLS

/* A compiler can be asked for constants without anything running. A *question* is an empty kernel
 * whose reqd_work_group_size spells out two numbers, and a driver reports that size.
 *
 * The same code asks its questions twice. The first time they are written down, and every answer is
 * zero. Once the driver has answered, the second time gives the answers. */
typedef struct _KilnQuestions KilnQuestions;

/* Both numbers are answered modulo this. */
#define KILN_ANSWER_LIMIT (1 << 22)

/* In a question, KILN_TYPE_CODE (T) is the code of one of OpenCL's own types. For any other type it
 * is KILN_FIRST_SIZE_CODE plus the size. */
#define KILN_TYPE_CODE "kiln_type_code"
#define KILN_FIRST_SIZE_CODE 512

typedef struct
{
  guint32 first;
  guint32 second;
} KilnProbeAnswer;

KilnQuestions *kiln_questions_new (void);
void kiln_questions_free (KilnQuestions *self);

/* @format makes two constant expressions with a semicolon between them. */
KilnProbeAnswer kiln_questions_ask (KilnQuestions *self, const char *format, ...)
    G_GNUC_PRINTF (2, 3);

/* Keeps a macro from replacing @name in later questions. */
void kiln_questions_protect_name (KilnQuestions *self, const char *name);

guint kiln_questions_count (const KilnQuestions *self);

/* Returns @program, followed by the questions. */
GBytes *kiln_questions_append_to (KilnQuestions *self, GBytes *program);

/* Takes note of the answer if @kernel is a question. */
void kiln_questions_hear (KilnQuestions *self, const char *kernel, const guint64 required_size[3]);

/* Starts the second time of asking. Returns FALSE if an answer is missing. */
gboolean kiln_questions_rewind (KilnQuestions *self);

/* Returns FALSE if @code is that of none of OpenCL's own types. */
gboolean kiln_type_code_read (guint32 code, KilnElementType *type);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnQuestions, kiln_questions_free)

G_END_DECLS
