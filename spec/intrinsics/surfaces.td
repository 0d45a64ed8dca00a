def Surfaces : IntrinsicFamily<"Reads or writes a surface, or asks about one.">;

// What one access moves. A byte travels in an i16.
class SurfaceValue<int lanes, int width> {
  string Name = !if(!eq(lanes, 1), "", "v" # lanes) # "i" # width;
  int Width = width;
  list<LLVMType> Registers =
      !listsplat(!cond(!le(width, 16): I16, !eq(width, 32): I32, true: I64), lanes);
}

defvar SurfaceValues = !listflatten(!foreach(lanes, [1, 2, 4],
    !foreach(width, !filter(width, [8, 16, 32, 64], !le(!mul(lanes, width), 128)),
             SurfaceValue<lanes, width>)));

// `bounds` says what happens outside the surface. An access that traps may not return.
class SurfaceAccess<list<LLVMType> results, list<LLVMType> operands, IntrinsicProperty effect,
                    string bounds>
    : NVVM<results, operands, [effect, IntrNoCallback, IntrNoFree] #
                              !if(!eq(bounds, "_trap"), [], [IntrWillReturn])>;

let Family = Surfaces in {
  foreach geometry = Grids in {
    defvar place = [Handle] # geometry.Layer # !listsplat(I32, geometry.Rank);
    defvar place_names = ["surface"] # geometry.PlaceNames;

    foreach value = SurfaceValues in {
      defvar name = geometry.Name # "_" # value.Name;
      defvar store_names = place_names # Numbered<"value", value.Registers>.Names;

      foreach bounds = ["_clamp", "_trap", "_zero"] in {
        let OperandNames = place_names in
          def int_nvvm_suld_#name#bounds
            : SurfaceAccess<value.Registers, place, IntrReadMem, bounds>;
        let OperandNames = store_names in
          def int_nvvm_sust_b_#name#bounds
            : SurfaceAccess<[], place # value.Registers, IntrWriteMem, bounds>, Builtin;
      }

      // A formatted store, which converts the value to the surface's format.
      if !le(value.Width, 32) then
        def int_nvvm_sust_p_#name#_trap
          : SurfaceAccess<[], place # value.Registers, IntrWriteMem, "_trap">, Builtin {
          let OperandNames = store_names;
          let Needs = !cond(!ne(value.Width, 32): Nowhere,
                            !empty(geometry.Layer): Everywhere, true: AtLeast<ptx41>);
          let Because = !if(!eq(value.Width, 32), "",
                            "PTX has formatted stores only of 32-bit values");
        }
    }
  }

  foreach fact = ImageFacts in
    def int_nvvm_suq_#fact : ImageQuery<fact>;
}
