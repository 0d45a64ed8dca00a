class   B <int x,int y=2>:A{int z=x;}
def a:B<1,2>{}
def:B< 1 , y=3 > ;
defm   m#i#:M<[ 1,2 , ] <int>>,N;
multiclass M<list<list<int> >l>{def""{ }}
defset list<B>All={def c;}
deftype T=bits <4>;
defvar d=( op  GPR : $a,?:$b , $c,(sub) );
defvar e=!cast <B> ( "a" #"b""c" ) . z;
defvar f=!cond (!eq(a,b):1,true : 2);
defvar g=b { 3-0 } # l [ 0 , 1...2 , 3 - 4,5-6 ];
defvar h=[ {0,1} ] # [ { 1, 0 }];
let a=1,b{0}=0,append c=[1]in def i;
foreach j={0-3}in if!eq(j,0)then{dump"x";}else assert j,"y";
def k:B</*x=*/1,/* y */  2>;// trailing
def l;     // far
include    "absent.td"
