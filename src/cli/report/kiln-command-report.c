#include "config.h"

#include "kiln-command.h"

const KilnCommand kiln_command_report = { .name = NULL, .summary = "" };
