// The fields of Falcon's keys against §3.11, at a small n.
#include "../../wasm-src/schemes/falcon/encoding.h"

#include "cbmc.h"

static void fields(uint32_t bits, bool is_signed) {
  enum { FIELDS = 16 };
  int32_t values[FIELDS], back[FIELDS];
  uint8_t bytes[2 * FIELDS];
  const int32_t modulus = is_signed ? 1 << bits : Q;
  const size_t i = any_below(FIELDS), bit = any_below(bits);
  falcon.set.n = FIELDS;
  read_fields(back, bytes, bits, is_signed);
  PROVE(bit_down(bytes, i * bits + bit) == (back[i] >> (bits - 1 - bit) & 1));
  PROVE(back[i] >> (bits - is_signed) == -(is_signed && back[i] < 0));

  FOR(j, FIELDS) ASSUME(values[j] > -modulus && values[j] < modulus);
  const int32_t residue = values[i] < 0 ? values[i] + modulus : values[i];
  write_fields(bytes, values, bits, modulus);
  PROVE(bit_down(bytes, i * bits + bit) == (residue >> (bits - 1 - bit) & 1));
}

void prove_fields(void) {
  pack_setup();
  fields(H_BITS, false), fields(F_BITS, true);
  fields(SETS[0].fg_bits, true), fields(SETS[1].fg_bits, true);
  REACHABLE();
}
