void setup() { size(200, 200); }
void leg(float x) {
  pushStyle(); // expect: unmatched-push
  fill(255, 0, 0);
  rect(x, 100, 10, 60);
}
void draw() {
  background(200);
  rect(60, 60, 80, 40);
  leg(70);
  leg(120);
}
