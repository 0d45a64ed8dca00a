// After the `#` of a string, a global's name is text.
defvar word = "W";
defvar numbers = [1, 2];
class Pasted<int n> { string Text = word # word # n # "-" # 0b11 # ; list<int> List = numbers # numbers # [n] #; }
def word # 7 : Pasted<7>;
