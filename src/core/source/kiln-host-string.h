#pragma once

#include "core/source/kiln-host-lexer.h"

G_BEGIN_DECLS

/* This stands in an excerpt for a value that only the running host program knows. */
#define KILN_UNKNOWN_VALUE " _ "

/* A KilnFlaw says why Kiln cannot build a literal. It is empty if @message is NULL. */
typedef struct
{
  const char *message;
  const char *position; /* @position is in the host file's text. */
} KilnFlaw;

/* Fills in @self unless it holds a flaw already. */
void kiln_flaw_set (KilnFlaw *self, const char *position, const char *message);

/* These are the messages for a string that is complete only when the host program runs. */
const char *kiln_flaw_describe_filling (void);
const char *kiln_flaw_describe_joining (void);

/* Adds the value of the string @token to @excerpt. */
void kiln_host_string_decode (const KilnHostLanguage *language,
                              const KilnHostToken *token,
                              KilnExcerpt *excerpt,
                              KilnFlaw *flaw);

G_END_DECLS
