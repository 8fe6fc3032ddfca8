#pragma once

#include "cli/commands/kiln-command.h"
#include "workbench/symbols/kiln-references.h"

G_BEGIN_DECLS

/* This is what the commands that search and rename have in common. */

/* Returns the scope of the first operand, unloaded. If it @wants_device, it waits
 * for the one that a build would use. After a complaint it returns NULL, and sets @status. */
KilnScope *
kiln_request_scope (const KilnCliArguments *arguments, gboolean wants_device, KilnExit *status);

/* Finds the symbol that the second operand names. It fails likewise. */
KilnReferences *
kiln_request_references (const KilnCliArguments *arguments, KilnReach reach, KilnExit *status);

/* Waits as kiln_await() does, and shows how far clang has come with @scope. */
GAsyncResult *kiln_request_await (KilnScope *scope, GAsyncResult **slot);

/* Complains of @error, and returns the exit status for it. */
KilnExit kiln_request_fail (const GError *error);

/* Returns the file of @scope that the user means by @spelling, which starts from the working folder
 * or from the project's, as a normalized path. */
char *kiln_request_resolve_path (const KilnScope *scope, const char *spelling);

G_END_DECLS
