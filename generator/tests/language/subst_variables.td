// `!subst` on three variables goes by their names, not by their values.
class Names<string from, string to, string subject> {
  string Same = !subst(from, to, from);
  string Other = !subst(from, to, subject);
  string Text = !subst("a", to, subject);
}
def Result : Names<"a", "b", "banana">;
