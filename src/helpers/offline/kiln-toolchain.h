#pragma once

#include "core/options/kiln-compiler-commands.h"
#include "helpers/offline/kiln-product.h"
#include "helpers/offline/kiln-search.h"

G_BEGIN_DECLS

#define KILN_LISTING_FILE "listing"
#define KILN_BINARY_FILE "binary"

/* These commands run @clang on the program, and end in its @output options. clang can link bitcode
 * into what it compiles, so a linked program needs no other tool. */
#define KILN_CLANG_COMMANDS(clang, output)                                                         \
  "@per-object@ " clang " @options@ -emit-llvm -c -o @object@ input.cl && " clang " @options@ "    \
  "@objects@-Xclang~-mlink-bitcode-file~-Xclang~@object@ @source@/dev/null " output

#define KILN_CLANG_LINES " -gline-tables-only -fdebug-compilation-dir=."

typedef struct _KilnToolchain KilnToolchain;

/* A KilnTargetKind is a family of targets that one compiler builds for. */
typedef struct
{
  const char *id;
  const char *label;
  const char *platform;
  KilnAsmSyntax syntax;

  /* The first makes the listing, and the second the binary. They are commands with " && " between
   * them, in which @compiler@, @companion@ and @target@ stand for those, and a tilde for a space
   * inside a word. kiln-compiler-commands.h has the words that each build fills in. */
  const char *commands;
  const char *binary_commands;

  /* Tries the installed compilers, the newest first, and leaves the first that works in @toolchain
   * with its targets. Returns FALSE if none does. */
  gboolean (*find) (KilnToolchain *toolchain, const char *own_prefix);

  /* Returns what a @target is, such as "RDNA 2, Radeon RX 6800", or NULL. */
  const char *(*describe) (const char *target);

  /* Fills in @product from the files that the commands have left in the working folder. */
  gboolean (*read) (KilnProduct *product, GError **error);
} KilnTargetKind;

extern const KilnTargetKind kiln_amd_targets;
extern const KilnTargetKind kiln_intel_targets;
extern const KilnTargetKind kiln_spirv_targets;

/* A KilnToolchain is the compiler that was found for a kind of target. */
struct _KilnToolchain
{
  const KilnTargetKind *kind;
  char *compiler;
  char *companion; /* @companion is the folder of its libraries, a second program, or NULL. */
  char *version;   /* @version is text such as "clang 15.0.6". */
  GPtrArray *targets;

  /* @files has the path of everything that decides what the compiler makes. */
  GPtrArray *files;
};

/* Takes a compiler on trial, with @version, and returns what it makes of a small program for
 * @target, or NULL. */
KilnProduct *kiln_toolchain_try (KilnToolchain *self,
                                 const char *compiler,
                                 const char *companion,
                                 char *version,
                                 const char *target);

/* Returns the floating body of a DEVICES message. */
GVariant *kiln_toolchain_list_devices (const KilnToolchain *self);

typedef enum
{
  KILN_GOAL_LISTING,
  KILN_GOAL_BINARY,
} KilnCompileGoal;

/* Runs the commands on @source in the working folder, and appends what they print to @log. If the
 * compiler only rejects the program, this returns FALSE and no error. If the compiler crashes, this
 * process dies of the same signal. */
gboolean kiln_toolchain_compile (const KilnToolchain *self,
                                 const char *target,
                                 KilnCompileGoal goal,
                                 const char *source,
                                 const char *options,
                                 GString *log,
                                 GError **error);

/* Returns the binary that the commands have left in the working folder. */
GBytes *kiln_toolchain_load_binary (GError **error);

G_END_DECLS
