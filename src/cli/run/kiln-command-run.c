#include "config.h"

#include "kiln-command.h"

const KilnCommand kiln_command_run = { .name = NULL, .summary = "" };
