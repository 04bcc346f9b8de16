// Prints what the shell's types and tables are generated from. The released module does not have it.
#include "session/describe.h"

#include <cstdio>

int main() { return std::puts(flamelet::describeCore().c_str()) < 0 ? 1 : 0; }
