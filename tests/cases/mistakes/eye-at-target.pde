void setup() { size(200, 200, P3D); }
void draw() {
  camera(0, 0, 0, 0, 0, 0, 0, 1, 0); // expect: bad-camera
  box(20);
}
