#pragma once

#include "core/export/kiln-bundle.h"
#include "core/run/kiln-outputs.h"

G_BEGIN_DECLS

typedef struct _KilnScriptWriter KilnScriptWriter;

/* A KilnScriptLanguage is a language that a host program can be written in. */
typedef struct
{
  const char *id;    /* @id is the value of --as. */
  const char *title; /* @title is a proper name. */
  const char *extension;
  const char *command; /* @command starts the program in its folder. */
  const KilnScriptWriter *writer;
} KilnScriptLanguage;

/* This list ends in NULL. */
extern const KilnScriptLanguage *const kiln_script_languages[];

/* Returns NULL if no language has that @id. */
const KilnScriptLanguage *kiln_script_language_find (const char *id);

/* A KilnHostSource is a program that a host program builds from a file beside it. */
typedef struct
{
  const char *file;
  char *options; /* @options is what kiln_options_spell() returns. */
} KilnHostSource;

/* A KilnHostProgram says what a program must do to carry out a plan without Kiln. */
typedef struct
{
  const KilnPlan *plan;
  const KilnOutputs *outputs;
  const KilnHostSource *const *sources; /* There is one for each step. Steps may share one. */

  /* Both are NULL if the set-up has no reference. */
  const KilnPlan *reference;
  const KilnHostSource *reference_source;

  const char *platform; /* The program prefers a device of @platform. */
  gboolean lacks_svm;   /* Ordinary buffers stand in for shared virtual memory. */

  /* Either may be NULL. The program sets each NAME=VALUE of @environment, and loads the driver from
   * @library if that file is there. */
  const char *const *environment;
  const char *library;
} KilnHostProgram;

/* Adds the program to the front of @bundle, and its data files to the end. */
gboolean kiln_host_program_write (const KilnHostProgram *self,
                                  const KilnScriptLanguage *language,
                                  KilnBundle *bundle,
                                  GError **error);

G_END_DECLS
