#pragma once

#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

#include "helpers/oclgrind/kiln-code.h"

namespace llvm
{
class DICompositeType;
class DIType;
class DIVariable;
class Instruction;
class Value;
}

namespace oclgrind
{
class Kernel;
}

namespace kiln
{

/* Where a variable comes to life. */
struct Declaration
{
  const llvm::Value *address;
  const KilnVariable *variable;
  bool is_parameter;
};

struct Instruction
{
  KilnInstruction plain;
  std::vector<KilnRegister> operands;
  std::vector<Declaration> declarations;
};

KilnRegister describe_register (const llvm::Value *value);

/* A kernel's program in the terms of kiln-code.h. It never changes, so threads may share it. */
class Translation
{
public:
  explicit Translation (const oclgrind::Kernel *kernel);

  const Instruction &find (const llvm::Instruction *instruction) const;

  /* The kernel's variables and parameters in local memory, with NULL for one that has no name. */
  std::unordered_map<const llvm::Value *, const KilnVariable *> locals;

private:
  void add_instruction (const llvm::Instruction &instruction);
  void add_local (const oclgrind::Kernel *kernel, const llvm::Value *value, size_t size);
  const KilnVariable *add_variable (const llvm::DIVariable *variable);
  const KilnDataType *add_type (const llvm::DIType *type);
  const KilnDataType *add_array (const llvm::DICompositeType *type);
  const KilnDataType *add_struct (const llvm::DICompositeType *type, KilnDataKind kind);
  const char *add_text (const std::string &text);

  std::unordered_map<const llvm::Instruction *, Instruction> instructions;
  std::unordered_map<const llvm::DIType *, const KilnDataType *> known_types;

  /* What the plain structs point to. The elements of a deque never move. */
  std::deque<std::string> texts;
  std::deque<KilnVariable> variables;
  std::deque<KilnDataType> types;
  std::deque<std::vector<KilnMember> > members;
};

}
