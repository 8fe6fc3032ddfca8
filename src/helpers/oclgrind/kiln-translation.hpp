#pragma once

#include <deque>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "helpers/oclgrind/kiln-code.h"

namespace llvm
{
class DICompositeType;
class DIScope;
class DIType;
class DIVariable;
class Function;
class Instruction;
class Value;
}

namespace oclgrind
{
class Kernel;
class KernelInvocation;
class Memory;
}

namespace kiln
{

/* Where a variable comes to life. */
struct Declaration
{
  const llvm::Value *address;
  const KilnVariable *variable;
  bool is_parameter;
  bool is_indirect; /* The @address holds a pointer to the variable. */
};

struct Instruction
{
  KilnInstruction plain;
  std::vector<KilnRegister> operands;
  std::vector<gconstpointer> parameters;
  std::vector<Declaration> declarations;
  const Instruction *next; /* This one follows in the function, and most often runs next. */
};

/* Returns the space that a pointer or an image lies in, and nothing for any other value. */
std::optional<unsigned> find_address_space (const llvm::Value *value);

/* Fills in only what all the launch's groups have in common. */
KilnGroupFacts describe_launch (const oclgrind::KernelInvocation *launch);

KilnRegister describe_register (const llvm::Value *value);
KilnMemoryRange describe_extent (const oclgrind::Memory *memory, size_t address, size_t size);

/* A kernel's program in the terms of kiln-code.h. It never changes, so threads may share it. */
class Translation
{
public:
  explicit Translation (const oclgrind::Kernel *kernel);

  const Instruction &find (const llvm::Instruction *instruction) const;

  std::unordered_map<const llvm::Instruction *, Instruction> instructions;

  /* The kernel's variables and parameters in local memory, with NULL for one that has no name. */
  std::unordered_map<const llvm::Value *, const KilnVariable *> locals;

  /* These are its other parameters and variables that are pointers. A parameter is described as an
   * array of what it points to. */
  std::unordered_map<const llvm::Value *, const KilnVariable *> globals;

private:
  void add_function (const llvm::Function &function);
  KilnInstruction &add_instruction (const llvm::Instruction &instruction, bool is_wrapper);
  const KilnVariable *
  add_memory (const oclgrind::Kernel *kernel, const llvm::Value *value, size_t size);
  const KilnNest *add_scope (const llvm::DIScope *scope);
  const KilnVariable *add_variable (const llvm::DIVariable *variable);
  const KilnDataType *add_type (const llvm::DIType *type);
  const KilnDataType *add_array (const llvm::DICompositeType *type);
  const KilnDataType *
  add_struct (const llvm::DICompositeType *type, KilnDataKind kind, const std::string &name);
  const char *add_text (const std::string &text);

  std::unordered_map<const llvm::DIType *, const KilnDataType *> known_types;
  std::unordered_map<const llvm::DIScope *, KilnNest> scopes;

  /* What the plain structs point to. The elements of a deque never move. */
  std::deque<std::string> texts;
  std::deque<KilnNest> loops;
  std::deque<KilnVariable> variables;
  std::deque<KilnDataType> types;
  std::deque<std::vector<KilnMember> > members;
};

}
