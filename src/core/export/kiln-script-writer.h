#pragma once

#include "core/export/kiln-script-array.h"

G_BEGIN_DECLS

/* This header is all that a language has to fill in. Its strings are identifiers or expressions,
 * unless noted, and OpenCL's constants are spelt as in C. */

/* A KilnScriptSlice is the first @length elements of an array, or so many others in each round. */
typedef struct
{
  const KilnScriptArray *array;
  guint64 length;
  gboolean moves_on;
} KilnScriptSlice;

typedef enum
{
  KILN_SCRIPT_BUFFER,
  KILN_SCRIPT_SVM,
  KILN_SCRIPT_IMAGE,
} KilnScriptMemoryKind;

/* A KilnScriptMemory is a variable that holds a buffer or an image. */
typedef struct
{
  const char *name;
  KilnScriptMemoryKind kind;
  KilnScriptSlice content;

  /* These fields are for images. */
  KilnImageKind image_kind;
  KilnShape shape;
  const char *order;
  const char *channel_type;
  gboolean is_written;
} KilnScriptMemory;

/* A KilnScriptSize is a number of bytes, as a @count of elements. */
typedef struct
{
  const char *count;
  KilnElementType type;
} KilnScriptSize;

typedef enum
{
  KILN_SCRIPT_VALUE,   /* The argument is the @slice. */
  KILN_SCRIPT_NUMBER,  /* The argument is the @expression, of the parameter's @scalar type. */
  KILN_SCRIPT_WHOLE,   /* The argument is the @memory. */
  KILN_SCRIPT_PART,    /* The argument is @size bytes of the @memory, from @start on. */
  KILN_SCRIPT_LOCAL,   /* The argument is @size bytes of local memory. */
  KILN_SCRIPT_SAMPLER, /* The argument is the @variable. */
  KILN_SCRIPT_NULL,
} KilnScriptArgumentKind;

typedef struct
{
  KilnScriptArgumentKind kind;
  const char *variable; /* For a number or a part, this is a name that the language may use. */
  KilnScriptSlice slice;
  const char *expression;
  KilnScalar scalar;
  const KilnScriptMemory *memory;
  KilnScriptSize start;
  KilnScriptSize size;
} KilnScriptArgument;

/* Each of the sizes is a list with commas, and NULL if it is left out. */
typedef struct
{
  const char *kernel;
  const KilnScriptArgument *arguments;
  guint n_arguments;
  guint n_dimensions;
  const char *global;
  const char *local;
  const char *offset;
} KilnScriptLaunch;

typedef struct
{
  const char *label; /* @label is the user's text. */
  const KilnScriptArray *actual;
  const KilnScriptArray *expected;
  const KilnScriptColumn *column;
  const char *relative;
  const char *absolute;

  /* If @shrinks, the program multiplies @absolute by the scale of the expected values, and lets it
   * be no more than the @ceiling, if there is one. */
  gboolean shrinks;
  const char *ceiling;
  gboolean is_picture; /* Values that overshoot 0 or 1 a little are clamped. */
} KilnScriptComparison;

/* Each function adds lines to the script's present section, unless it returns its text. */
struct _KilnScriptWriter
{
  const char *template; /* See kiln_script_finish(). */
  const char *reserved; /* This pattern matches the names that no variable may have. */
  const char *comment[2];
  const char *list_brackets[2];
  const char *vector_brackets[2];

  void (*wrap) (GString *code, guint margin, const char *line);

  /* @text is a literal without a suffix, or "nan", "inf" or "-inf". */
  const char *(*spell_number) (KilnScript *self, KilnScalar scalar, const char *text);

  /* @values has one for each member, and NULL for padding. */
  const char *(*spell_struct) (KilnScript *self,
                               const KilnScriptStruct *layout,
                               const char *const *values);

  /* @variable and @value are plain text, and so are @symbol and @message below. With @is_file, the
   * variable is set only if @value names a file. */
  void (*set_variable) (KilnScript *self,
                        const char *variable,
                        const char *value,
                        gboolean is_file);
  void (*build) (KilnScript *self, const char *program, const char *file, const char *options);

  /* @options has a string for each object, and last one for the link. */
  void (*link) (KilnScript *self, const char *program, const char *file, GStrv options);
  void (*create_kernel) (KilnScript *self,
                         const char *kernel,
                         const char *program,
                         const char *symbol);
  void (*define_struct) (KilnScript *self, const KilnScriptStruct *layout);
  void (*define_array) (KilnScript *self, const KilnScriptArray *array);
  void (*create_sampler) (KilnScript *self,
                          const char *sampler,
                          gboolean is_normalized,
                          const char *addressing,
                          const char *filter);
  void (*create_memory) (KilnScript *self, const KilnScriptMemory *memory);

  /* Tells a kernel of shared memory that it may reach without an argument. It may be NULL. */
  void (*announce_svm) (KilnScript *self, const char *kernel, const char *pointers, guint count);

  /* Gives the memory its content again. */
  void (*refill) (KilnScript *self, const KilnScriptMemory *memory);
  void (*launch) (KilnScript *self, const KilnScriptLaunch *launch);
  void (*swap) (KilnScript *self, const KilnScriptMemory *one, const KilnScriptMemory *other);
  void (*begin_loop) (KilnScript *self, guint n_rounds);

  /* The loop waits for the device after each @period of rounds, unless that is 0. */
  void (*end_loop) (KilnScript *self, guint period);
  void (*wait) (KilnScript *self);

  /* Fills @array with the bytes of @memory from @start on. */
  void (*read) (KilnScript *self,
                const KilnScriptMemory *memory,
                guint64 start,
                const KilnScriptArray *array);
  void (*show) (KilnScript *self, const char *label, const KilnScriptArray *array);
  void (*compare) (KilnScript *self, const KilnScriptComparison *comparison);
  void (*fail) (KilnScript *self, const char *message);

  /* Sets the template's fields that are the language's own. */
  void (*finish) (KilnScript *self);
};

extern const KilnScriptLanguage kiln_script_c;
extern const KilnScriptLanguage kiln_script_python;

G_END_DECLS
