class Try<string text, list<string> patterns> {
  list<string> Matching = !filter(pattern, patterns, !match(text, pattern));
}
def Repeats : Try<"abab", ["^(ab)+$", "^(ab){3,}", "^a{1,2}b?a", "^(a|b)*c", "(ab)\\1", "^(.)\\1", "^(a*)*b", "()a", "a{0}b$"]>;
def Brackets : Try<"d\\-]", ["\\d", "^\\d[\\]", "[]]$", "[^a-z-]{2}", "[[:digit:]]", "^[[:lower:]][[:punct:]]+$", "[[.-.]]", "[[=d=]]"]>;
def Lines : Try<"one\ntwo", ["e.t", "e$", "^two", "[[:<:]]two[[:>:]]", "[[:<:]]wo", "{", "x|o$"]>;
