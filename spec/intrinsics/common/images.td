// What textures and surfaces have in common.

// The form of a texture or a surface. In an array, the index of a layer comes first.
class Geometry<string name, int rank, bit layered = false> {
  string Name = name # !if(layered, "_array", "");
  int Rank = rank;
  list<LLVMType> Layer = !if(layered, [I32], []);
  list<string> PlaceNames = !if(layered, ["layer"], []) # !foreach(i, !range(rank), Axes[i]);
}

defvar Grids = [Geometry<"1d", 1>, Geometry<"1d", 1, layered = true>,
                Geometry<"2d", 2>, Geometry<"2d", 2, layered = true>, Geometry<"3d", 3>];

class HandleQuery<LLVMType result> : Unspeculated<result, [Handle]>, Builtin;

defvar ImageFacts = ["width", "height", "depth", "array_size",
                     "channel_order", "channel_data_type"];

class ImageQuery<string fact> : HandleQuery<I32> {
  defvar is_later = !or(!eq(fact, "array_size"), !eq(!find(fact, "num_"), 0));
  let Needs = !if(is_later, AtLeast<ptx41>, Everywhere);
}
