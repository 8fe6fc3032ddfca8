#pragma once

namespace llvm
{
class Instruction;
}

namespace oclgrind
{
class WorkItem;
}

namespace kiln
{

/* Says why OpenCL leaves open the result of an instruction that has just run, or returns nullptr.
 * Shifts need no test, since OpenCL takes their counts modulo the width. */
const char *find_open_result (const oclgrind::WorkItem *item, const llvm::Instruction *instruction);

}
