#ifndef GUARD
#define GUARD
#ifdef MISSING
  anything at all "
  /* and a comment hides
#endif
  */
#else // a comment
def List { list<int> Items = [1,
include "preprocessor.td"
]; }
#endif
#else
2, /* nested /* comments */ */ 3
#endif
