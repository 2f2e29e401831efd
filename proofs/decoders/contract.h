// A contract says what a kernel needs and may touch, `before`, and what then holds, `after`.
//
// One text serves both sides. prove_f runs the shipped f on buffers of just these sizes, for all
// arguments that are GIVEN. Every other proof calls stub_f, which checks its caller against them.
// harness.ts refuses a contract that has no proof.
#ifndef LATTICE_PROOF_CONTRACT_H
#define LATTICE_PROOF_CONTRACT_H

#define BOTH_SIDES(type, name, parameters, declaration, before, call, after, ending)               \
  static type stub_##name parameters {                                                             \
    enum { IS_STUB = true };                                                                       \
    declaration;                                                                                   \
    before after ending;                                                                           \
  }                                                                                                \
  void prove_##name parameters {                                                                   \
    enum { IS_STUB = false };                                                                      \
    declaration;                                                                                   \
    set_up();                                                                                      \
    before call;                                                                                   \
    after REACHABLE();                                                                             \
  }

#define PROCEDURE(name, parameters, arguments, before, after)                                      \
  BOTH_SIDES(void, name, parameters, , before, name arguments, after, )
#define FUNCTION(type, name, parameters, arguments, before, after)                                 \
  BOTH_SIDES(type, name, parameters, type result, before, result = name arguments, after,          \
             return result)

#define GIVEN(condition) (IS_STUB ? PROVE(condition) : ASSUME(condition))
#define FIXED(x, value) (IS_STUB ? PROVE(x == (value)) : (void)(x = (value)))
#define ENSURES(condition) (IS_STUB ? ASSUME(condition) : PROVE(condition))
#define INPUT(p, size) (IS_STUB ? READS(p, size) : (void)(p = buffer(size)))
#define OUTPUT(p, size) (IS_STUB ? WRITES(p, size) : (void)(p = buffer(size)))

// The proof is for any value of this global, and not only the one that set_up gives it.
#define ANY(global) (IS_STUB ? (void)0 : (void)(global = nondet_size()))

#endif
