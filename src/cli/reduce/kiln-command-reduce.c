#include "config.h"

#include "kiln-command.h"

const KilnCommand kiln_command_reduce = { .name = NULL, .summary = "" };
