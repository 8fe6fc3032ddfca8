#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A KilnQuestion is what clkiln-assist can be asked about a place in a program. The most urgent
 * comes first. */
typedef enum
{
  KILN_QUESTION_COMPLETE, /* Which symbols may finish the word that ends there? */
  KILN_QUESTION_CALLEE,   /* Which symbol's name ends there, however broken the rest is? */
  KILN_QUESTION_DEFINE,   /* Which symbol is there? */

  /* This asks the same, for a passing look that must not displace a jump. */
  KILN_QUESTION_DESCRIBE,

  /* What are the program's diagnostics and fixes, with its files read afresh? */
  KILN_QUESTION_DIAGNOSE,

  KILN_QUESTION_SURVEY, /* What are that file's functions and inactive lines? */

  /* These are for going through many programs. Each is parsed once, which is several times faster
   * than preparing it for more questions. */
  KILN_QUESTION_CHECK, /* What are the program's diagnostics? */
  KILN_QUESTION_USES,  /* Where does the program use the name that is there, and for what? */
  KILN_N_QUESTIONS,
} KilnQuestion;

typedef enum
{
  KILN_SYMBOL_KERNEL,
  KILN_SYMBOL_FUNCTION,
  KILN_SYMBOL_BUILTIN,
  KILN_SYMBOL_VARIABLE,
  KILN_SYMBOL_MEMBER,
  KILN_SYMBOL_CONSTANT,
  KILN_SYMBOL_TYPE,
  KILN_SYMBOL_MACRO,
  KILN_SYMBOL_KEYWORD,
  KILN_SYMBOL_FILE,
  KILN_SYMBOL_FOLDER,
  KILN_N_SYMBOL_KINDS,
} KilnSymbolKind;

/* A KilnSymbolRole says what a name does at one place. */
typedef enum
{
  KILN_ROLE_READ, /* The place is in no inactive branch. It may have another role too. */
  KILN_ROLE_REFERENCE,
  KILN_ROLE_DECLARATION,
  KILN_ROLE_PARAMETER, /* This is the declaration of a function's parameter. */

  /* This declares a constant sampler. clang puts the sampler's value where it is used, and reports
   * no reference. */
  KILN_ROLE_SAMPLER,

  /* The name is not written anywhere: the macro that is expanded at the place puts it together, or
   * takes it from the options. */
  KILN_ROLE_MADE_UP,

  KILN_ROLE_MACRO, /* A macro of the name is defined. One from the options has no place. */
  KILN_N_ROLES,
} KilnSymbolRole;

/* A place has a normalized path or an empty one, and a line and a character, which count from 1. */
#define KILN_WIRE_PLACE "(ayuu)"

/* A program has the entry file, clang's arguments for the language and for the program, and the
 * unsaved files. */
#define KILN_WIRE_PROGRAM "(ayaayaaya(ayay))"

/* A completion has hundreds of symbols, and a GVariant for each would cost as much as clang's work.
 * So they travel as an array of these, and a run of NUL-terminated strings: for each, the path of
 * its definition, its name, value and documentation, and its signatures. */
typedef struct
{
  guint32 kind;
  guint32 rank;
  guint32 line;
  guint32 character;
  guint32 n_signatures;
} KilnWireSymbol;

#define KILN_WIRE_SYMBOL "(uuuuu)"

/* A change has the start and end of a text, and what replaces it. */
#define KILN_WIRE_CHANGE "(" KILN_WIRE_PLACE KILN_WIRE_PLACE "s)"

/* A diagnostic has a severity, a message, a place, the #include lines that lead there, and the
 * changes that fix it. */
#define KILN_WIRE_DIAGNOSTIC "(us" KILN_WIRE_PLACE "a" KILN_WIRE_PLACE "a" KILN_WIRE_CHANGE ")"

/* A use has a role, the symbol's kind, a place, and the place of the first declaration. Then come
 * the name, the start and the last line of the function that the symbol is local to. */
#define KILN_WIRE_USE "(uu" KILN_WIRE_PLACE KILN_WIRE_PLACE "s" KILN_WIRE_PLACE "u)"

#define KILN_WIRE_QUESTION "(u" KILN_WIRE_PROGRAM KILN_WIRE_PLACE ")"

/* An answer has symbols, diagnostics, the first and last line of each inactive stretch, and uses.
 */
#define KILN_WIRE_ANSWER                                                                           \
  "((a" KILN_WIRE_SYMBOL "ay)a" KILN_WIRE_DIAGNOSTIC "a(uu)a" KILN_WIRE_USE ")"

G_END_DECLS
