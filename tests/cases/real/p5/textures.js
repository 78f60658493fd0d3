let map;

async function setup() {
  createCanvas(480, 360, WEBGL);
  map = await loadImage("map.png");
}

function at(x, y, turn, shape) {
  push();
  translate(x, y, 0);
  rotateX(turn);
  rotateY(turn + 0.2);
  shape();
  pop();
}

function draw() {
  background(250);
  noStroke();
  texture(map);
  at(-180, -120, 0.5, () => sphere(45));
  at(-60, -120, 0.6, () => box(60));
  at(60, -120, 3.8, () => box(60));
  at(180, -120, 2.2, () => box(60));
  at(-180, 0, 0.5, () => cylinder(35, 60, 24, 1, false, false));
  at(-60, 0, 0.5, () => cone(35, 70));
  at(60, 0, 0.4, () => torus(35, 14));
  at(180, 0, 2.9, () => plane(80, 60));
  at(-180, 120, 0.3, () => {
    beginShape();
    vertex(-40, -40, 0, 0, 0);
    vertex(40, -40, 0, 64, 0);
    vertex(40, 40, 0, 32, 32);
    endShape();
  });
  textureMode(NORMAL);
  at(-60, 120, 0.3, () => {
    beginShape(TRIANGLES);
    vertex(-40, -40, 0, 1, 0);
    vertex(40, -40, 0, 0, 0);
    vertex(40, 40, 0, 0, 1);
    endShape();
  });
  directionalLight(255, 255, 255, 0.5, 0.2, -1);
  ambientLight(60);
  at(60, 120, 0.1, () => sphere(45));
  fill(200, 90, 40);
  at(180, 120, 0.5, () => box(50));
}
