// tree: stalk(leaf)
// folded: 2
Matrix pile[] = new Matrix[20];
int top = 0;
{ for (int n = 0; n < 20; n++) pile[n] = new Matrix(); }
public void mclear() { top = 0; pile[0].identity(); }
public boolean mpush() { pile[top + 1].copy(pile[top]); top++; return true; }
public boolean mpop() { top--; return true; }
public Matrix m() { return pile[top]; }
Geometry stalk = addNewGeometry().cylinder(8);
Geometry leaf = addNewGeometry().cylinder(8);
public void update(double time) {
   mclear();
   mpush();
      m().rotateZ(0.4 * Math.sin(time));
      mpush(); m().rotateY(Math.PI / 2); m().scale(0.1, 0.1, 1); m().translate(0, 0, 1);
      transformAndRender(stalk, m()); mpop();
      m().translate(2, 0, 0);
      m().rotateZ(0.7 * Math.cos(time));
      mpush(); m().rotateY(Math.PI / 2); m().scale(0.3, 0.1, 0.5); m().translate(0, 0, 1);
      transformAndRender(leaf, m()); mpop();
   mpop();
}
