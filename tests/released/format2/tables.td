// A small CPU: its features, its registers and its opcodes.
include "tdgen/Tables.td"

class Extension<string summary, list<Extension> implies = []> {
  string Summary = summary;
  list<Extension> Implies = implies;
}
def base : Extension<"Addition, loads and stores.">;
def multiply : Extension<"Integer multiplication.", [base]>;
def dsp : Extension<"Multiply and accumulate.", [multiply]>;

class Reg<int number> {
  bits<4> Number = number;
  string Alias;
}
foreach n = 0...13 in def r#n : Reg<n>;
let Alias = "sp" in def r14 : Reg<14>;
let Alias = "lr" in def r15 : Reg<15>;

class Op<bits<8> encoding, string summary, Extension needs = base> {
  bits<8> Encoding = encoding;
  string Summary = summary;
  Extension Needs = needs;
  bit isPseudo = false;
}
def add : Op<0x01, "Adds two registers.">;
def load : Op<0x10, "Reads the word at an address.">;
def store : Op<0x11, "Writes the word at an address.">;
def mul : Op<0x20, "Multiplies two registers.", multiply>;
def mac : Op<0x21, "Adds a product to the first register.", dsp>;
let isPseudo = true in def copy : Op<?, "Becomes an addition.">;

def Feature : EnumOf<"Extension", ["Implies"]> { let DocField = "Summary"; }

def Register : EnumOf<"Reg"> { let ValueField = "Number"; }
def registerByNumber : LookupOne<Register, ["Number"]>;
def registerByAlias : LookupOne<Register, ["Alias"]> { let IgnoreCase = true; }

def Opcode : EnumOf<"Op", ["Encoding", "Needs"]> {
  let Unless = ["isPseudo"];
  let DocField = "Summary";
}
def opcodeByEncoding : LookupOne<Opcode, ["Encoding"]>;
def opcodesNeeding : LookupAll<Opcode, ["Needs"]>;
