class Table {
    bit    Short =1;       // first
    string Longer="a";     // second, which
                           // goes on
}

def a  : R< 9,"nine">;
def bcd: R<10,"ten">;

let X = 1 in {
    def moved:Pat<(add a,b,
                       c),
                  (sub d,e)>,
        Requires<[
          F
        ]>;
}

def x   : Op<1,2,  "a">;
def yyy : Op<30,4, "b">;

defvar lone   =   1;
