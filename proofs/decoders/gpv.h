// The contracts of GPV's own kernels, and the parting of its regions.

// place_regions cuts all the regions from one block. Each then becomes an object of its own, as
// long as the distance to the next.
static void separate_regions(void) {
  layout *regions = &abi.regions;
  region *all[] = {&regions->signatures, &regions->coefficients, &regions->public_key,
                   &regions->private_key, &regions->encoded_public};
  size_t starts[COUNT(all) + 1], sizes[COUNT(all)];
  starts[COUNT(all)] = __CPROVER_OBJECT_SIZE(all[0]->bytes);
  for (size_t i = 0; i < COUNT(all); i++) starts[i] = __CPROVER_POINTER_OFFSET(all[i]->bytes);
  for (size_t i = 0; i < COUNT(all); i++) {
    PROVE(starts[i] < starts[i + 1]);
    sizes[i] = starts[i + 1] - starts[i];
    all[i]->bytes = buffer(sizes[i]);
  }
  gpv.signatures = regions->signatures.bytes, gpv.vectors = regions->coefficients.bytes;
  gpv.encoded = regions->encoded_public.bytes;
  gpv.public_key = buffer(sizeof(public_header)), gpv.private_key = NULL;
  form_part = buffer(sizes[2] - sizeof(public_header));
  form_attach(form_part, regions->private_key.bytes);
}

// Whether some set of this module has the code.
static bool is_code(rice_code code) {
  bool found = false;
  for (const gpv_set *set = SETS; set != SETS + COUNT(SETS); set++) {
    found |= code.count == (set->w - 1 + set->k) * set->n && code.low_bits == set->low_bits &&
             code.size == set->signature_bytes - SALT_BYTES;
  }
  return found;
}

FUNCTION(bool, rice_places, (int32_t * places, const uint8_t *bytes, rice_code code),
         (places, bytes, code),
         {
           GIVEN(is_code(code));
           INPUT(bytes, code.size);
           OUTPUT(places, WORDS(code.count + GROUP));
         },
         {})

FUNCTION(bool, rice_decode, (int32_t * values, const uint8_t *bytes, rice_code code),
         (values, bytes, code),
         {
           GIVEN(is_code(code));
           INPUT(bytes, code.size);
           OUTPUT(values, WORDS(code.count + RICE_SLACK));
         },
         {})

// A slice runs units of the stages, each below its stage's count. If the job is not over, it stops
// at such a unit, so this holds for each slice in turn.
#define AT_A_UNIT (progress.stage < count && progress.unit < stages[progress.stage].units)

static stage any_stages[2];
static bool first_stage(size_t unit) { return PROVE(unit < any_stages[0].units), nondet_bool(); }
static bool second_stage(size_t unit) { return PROVE(unit < any_stages[1].units), nondet_bool(); }

FUNCTION(
    int32_t, run_stages, (const stage *stages, size_t count), (stages, count),
    {
      if (!IS_STUB) {
        any_stages[0] = ((stage){first_stage, nondet_word(), nondet_word()});
        any_stages[1] = ((stage){second_stage, nondet_word(), nondet_word()});
        stages = any_stages;
        __CPROVER_havoc_object(&progress);
      }
      GIVEN(count == 2);
      for (size_t i = 0; i < 2; i++) {
        GIVEN(stages[i].units - 1 < 1 << 16 && stages[i].cost - 1 < 1 << 16);
      }
      GIVEN(AT_A_UNIT);
      for (size_t i = 0; IS_STUB && i < 2; i++) {
        size_t unit = nondet_size();
        if (unit < stages[i].units) stages[i].run(unit);
      }
      if (IS_STUB) __CPROVER_havoc_object(&progress);
    },
    { ENSURES(result <= DONE || AT_A_UNIT); })
