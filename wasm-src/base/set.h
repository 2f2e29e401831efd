// The parameters of the module that is being compiled. The build writes a header for each module
// into wasm-src/sets, from the records in sets/records.ts, and names it in SET. A header that needs
// parameters gives SET a default first, so that it also compiles alone.
#ifndef LATTICE_SET_H
#define LATTICE_SET_H

#define SET_TEXT(path) #path
#define SET_PATH(path) SET_TEXT(path)
#ifdef SET
// clang-format off
#include SET_PATH(../sets/SET.h)
// clang-format on
#endif

#endif
