#ifndef GUARD
  #define   GUARD   // stays
class C {
#ifdef ABSENT
      not   TableGen "  at all
 #else
int   x;
#endif
    code c=[{
  keep   this  
	}]#  "a  ,b";
/* A comment
      of two lines */
      /* One line */ int y;
string s="a"
# "b";   
}
   

#endif
