#pragma once

/* These patterns serve both to read a line and to give a hint on it. */

/* This matches the ways in which linkers report a missing symbol. The last group that takes part is
 * the symbol, which may be mangled. */
#define KILN_MISSING_SYMBOL                                                                        \
  "(?:unsupported call to function|[Uu]ndefined external function:?|undefined (?:hidden |protected )?symbol:|undefined reference to|Unresolved extern(?:al)? (?:function|variable|reference to)|Cannot find symbol|Symbols not found: \\[|Unrecognized function call:|unresolved external symbol|referenced an external function) ['\"`]?(\\w+)|^(\\w+)(?:\\(.*\\))? is undefined$"

/* This matches a message that says only that some stage of a build has failed. */
#define KILN_STAGE_FAILED                                                                                                                                    \
  "(?i:(?:[\\w.-]+ ){0,4}?(?:compil\\w+|build\\w*|link\\w*|phase|stage|(?:front|back)[- ]?end|codegen|code generation|finaliz\\w+|loading|parser|optimizer)" \
  "(?: [\\w.-]+){0,5}? failed(?: build| compilation| with exit code 1)?[.!]* *(?:\\(.*\\)\\.?)? *$)"

/* This matches how LLVM's verifier starts its complaints about the compiler's own output. */
#define KILN_VERIFIER_COMPLAINT                                                                                                                           \
  "Instruction does not dominate all uses|Call parameter type does not match|Incorrect number of arguments passed to called"                              \
  "|Called function (?:is not|must be)|PHI ?[Nn]odes? (?:should|entries|operands|has|not grouped)|Only PHI nodes may"                                     \
  "|Basic Block (?:in function .* )?does not have terminator|Terminator found in the middle|Both operands to .* are not of the same type"                 \
  "|(?:Stored value|Load result|Function return|Global variable initializer) type does not match|Invalid (?:bitcast|indices for GEP|operands for select)" \
  "|Bitcasts? (?:between pointers|requires)|AddrSpaceCast (?:must|source|result)|Intrinsic (?:has incorrect|name not mangled)"                            \
  "|Attributes? (?:'.*' (?:applied to|does not apply|are incompatible|only applies)|after last parameter)|Wrong types for attribute"                      \
  "|Referencing \\w+ in another module|Referring to an? [\\w ]+ in another function|Global is (?:external, but|referenced (?:by|in))"                     \
  "|inlinable function call in a function with debug info|!dbg attachment points at wrong|immarg operand has non-immediate"                               \
  "|Calling convention (?:requires|does not)|\\*\\*\\* Bad machine code: "

/* This matches an instruction of LLVM's, as its verifier shows one below a complaint. */
#define KILN_LLVM_INSTRUCTION                                                                      \
  "[^%\\n]{0,40}%[\\w.]+ = [a-z]+ | +(?:store|br|ret|(?:tail )?call) [^;\\n]*[%@]\\w"

#define KILN_BACK_END_FAILURE                                                                      \
  "Cannot (?:yet )?select: |Do not know how to (?:split|expand|promote|widen|scalarize|soften) |" KILN_VERIFIER_COMPLAINT
