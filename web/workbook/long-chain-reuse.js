function update(time) {
  matrix.rotate(turn, curl + 2 * Math.sin(time), 0, 0, 1);
  matrix.copy(chain, view);
  for (let i = 0; i < links; i++) {
    matrix.multiplySeries(chain, chain, turn, offset);
    beads[i % 2].render(chain); // @part link
  }
}

const beads = ["#7fb5e6", "#d692d4"].map((colour) =>
  addNewGeometry().globe(24, 16).color(colour));
const view = matrix.createOrthographic(-12, 12, -3, 21, -10, 10);
const offset = matrix.create();
const turn = matrix.create();
const chain = matrix.create();
matrix.translate(offset, 1.8, 0, 0);

let links = 10; // @joint links 1..20
let curl = 15; // @joint curl 13..30
