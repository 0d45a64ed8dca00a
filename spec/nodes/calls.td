// Calls, parameters and the stack.

def : NVPTXNode<"CALL",
                SDTypeProfile<0, 6, !foreach(i, [0, 1, 2, 3, 5], SDTCisVT<i, i32>)>, [SDNPHasChain],
                "Calls a function. Takes whether the call is indirect, whether it is uniform, the numbers of " #
                "results and of parameters, the callee and the number of its prototype.">;

def : NVPTXNode<"CallPrototype", SDTypeProfile<0, 1, [SDTCisInt<0>]>, [SDNPHasChain],
                "Declares the prototype of an indirect call.">;

def : NVPTXNode<"RET_GLUE", SDTNone, [SDNPHasChain, SDNPOptInGlue], "Returns from the function.">;

defvar glued_declaration = [SDNPHasChain, SDNPOutGlue, SDNPInGlue, SDNPSideEffect];

def : NVPTXNode<"DeclareScalarParam", FixedTypes<[], [i32, i32]>, glued_declaration,
                "Declares a scalar parameter of a call. Takes its symbol and its size.">;

def : NVPTXNode<"DeclareArrayParam", FixedTypes<[], [i32, i32, i32]>, glued_declaration,
                "Declares a parameter of a call as an array of bytes. Takes its symbol, its alignment and its size.">;

def : NVPTXNode<"MoveParam", SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisSameAs<0, 1>]>, [],
                "Moves the address of a parameter into a register.">;

// It takes a chain and yields none, which LLVM cannot say.
def : NVPTXNode<"ProxyReg", SDTUniform<1>, [SDNPInChain],
                "Copies the result of a call, and keeps the copy after the end of the call.">;

def : NVPTXNode<"DYNAMIC_STACKALLOC",
                SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisInt<1>, SDTCisVT<2, i32>]>,
                [SDNPHasChain, SDNPSideEffect], "Allocates on the stack. Takes the size and the alignment.">;

def : NVPTXNode<"STACKSAVE", SDTypeProfile<1, 0, [SDTCisInt<0>]>, [SDNPHasChain, SDNPSideEffect],
                "Reads the stack pointer.">;

def : NVPTXNode<"STACKRESTORE", SDTypeProfile<0, 1, [SDTCisInt<0>]>, [SDNPHasChain, SDNPSideEffect],
                "Sets the stack pointer.">;
