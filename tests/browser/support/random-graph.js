// Seeded random three.js programs, which place their nodes in every way that the library has.

import { seeded } from "./seeded.js";

/** A page. `library` is the path of a module of three.js, and `isOld` says that it has lights in the old units. */
export function randomGraph(seed, library, isOld) {
  const { between, oneOf, colour } = seeded(seed);
  const three = (low, high) => [0, 1, 2].map(() => between(low, high)).join(", ");
  const shapes = () => [`Box(${three(0.4, 1.4)})`, "Sphere(0.5, 16, 12)", "Cylinder(0.2, 0.4, 1.2, 16)", "Torus(0.5, 0.15, 8, 16)"];
  const placings = (node, other) => [
    `${node}.rotation.set(${three(-2, 2)}, "${oneOf(["XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX"])}")`,
    `${node}.rotation.${oneOf([..."xyz"])} += ${between(-2, 2)}`,
    `${node}.rotate${oneOf([..."XYZ"])}(${between(-2, 2)})`,
    `${node}.quaternion.setFromAxisAngle(new THREE.Vector3(${three(0.1, 1)}).normalize(), ${between(-3, 3)})`,
    `${node}.translateOnAxis(new THREE.Vector3(0, 1, 0), ${between(-1, 1)})`,
    `${node}.scale.set(${three(0.7, 1.2)})`,
    `${node}.scale.x *= -1`,
    `${node}.lookAt(${three(-4, 4)})`,
    `${other}.attach(${node})`,
    `${other}.add(${node}.clone().translateX(1))`,
    `${node}.matrixAutoUpdate = false; ${node}.matrix.makeRotationY(${between(-2, 2)}).setPosition(${three(-1, 1)})`,
  ];
  const lines = [];
  for (let index = 1; index <= 12; index++) {
    const [node, earlier] = [`n${index}`, () => `n${Math.floor(between(0, index - 0.01))}`];
    const material = `new THREE.Mesh${oneOf(["Lambert", "Basic", "Phong"])}Material({ color: "${colour()}" })`;
    const made = index % 4 === 1 ? "new THREE.Group()" : `new THREE.Mesh(new THREE.${oneOf(shapes()).replace("(", "Geometry(")}, ${material})`;
    lines.push(`const ${node} = ${made};`, `${earlier()}.add(${node});`, `${node}.position.set(${three(-1.6, 1.6)});`);
    for (let count = 0; count < 3; count++) lines.push(`${oneOf(placings(node, earlier()))};`);
  }
  return `<body><script type="module">
import * as THREE from "${library}";
const n0 = new THREE.Scene();
n0.background = new THREE.Color("#e8ecf0");
const sun = new THREE.DirectionalLight("white", ${isOld ? 0.6 : 2});
sun.position.set(1, 3, 2);
n0.add(sun, new THREE.AmbientLight("white", ${isOld ? 0.3 : 0.6}));
${lines.join("\n")}
const camera = new THREE.PerspectiveCamera(40, 4 / 3, 1, 50);
camera.position.set(3, 4, 11);
camera.lookAt(0, 0, 0);
const renderer = new THREE.WebGLRenderer({ antialias: true, preserveDrawingBuffer: true });
renderer.setSize(400, 300);
document.body.append(renderer.domElement);
renderer.render(n0, camera);
window.draws = [];
n0.traverse((node) => node.isMesh && draws.push(node.matrixWorld.elements));
</script>`;
}
