void setup() { size(200, 200); }
void draw() { background(200); pushMatrix(); translate(100, 100); rect(0, 0, 30, 10); pop(); rect(10, 10, 20, 20); } // expect: stack-underflow
