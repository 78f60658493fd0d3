import * as THREE from "three";

let keepStill = true; // @joint keepStill 0..1

function frame(milliseconds) {
  // Four seconds there, and four back.
  const t = 4 - Math.abs(4 - ((milliseconds / 1000) % 8));
  const phase = (from, to) => THREE.MathUtils.smoothstep(t, from, to);
  const carry = phase(1.2, 2.8);
  turret.rotation.y = (-Math.PI / 2) * carry;
  arm.position.y = 2 - phase(0, 0.8) + Math.sin(Math.PI * carry) + phase(3.2, 4);

  const parent = t > 1 && t < 3 ? hand : scene;
  if (cup.parent !== parent) {
    if (keepStill) parent.attach(cup);
    else parent.add(cup);
  }
  renderer.render(scene, camera);
}

const scene = new THREE.Scene();
const turret = part("turret", scene, [0, 0, 0], tube(0.25, 0.25, 2.6, 1.3), "#7cc495");
const arm = part("arm", turret, [0, 2, 0], box(3.6, 0.3, 0.3).translate(1.2, 0.3, 0), "#7fb5e6");
const hand = part("hand", arm, [3, 0, 0], box(0.3, 0.3, 1.1), "#d692d4");
for (const z of [-0.48, 0.48]) part("finger", hand, [0, -0.4, z], box(0.24, 0.6, 0.14), "#d692d4");

const cup = part("cup", scene, [3, 0.5, 0], tube(0.42, 0.3, 0.8, -0.05), "#e8806a");
part("handle", cup, [0.4, 0, 0], new THREE.TorusGeometry(0.2, 0.06, 8, 20), "#e8806a");
part("tea", cup, [0, 0.35, 0], tube(0.35, 0.35, 0.02, 0), "#8a5a3c");
part("saucer", scene, [3, 0, 0], tube(0.7, 0.55, 0.1, 0), "#e9b468");
part("saucer", scene, [0, 0, 3], tube(0.7, 0.55, 0.1, 0), "#e9b468");
part("table", scene, [1.2, -0.15, 1.2], tube(3.2, 3.2, 0.2, 0), "#eef0f6");

function part(name, parent, place, geometry, color) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  mesh.name = name;
  mesh.position.set(...place);
  parent.add(mesh);
  return mesh;
}

function box(width, height, depth) {
  return new THREE.BoxGeometry(width, height, depth);
}

function tube(top, bottom, height, middle) {
  return new THREE.CylinderGeometry(top, bottom, height, 32).translate(0, middle, 0);
}

const sun = new THREE.DirectionalLight("white", 1.6);
sun.position.set(1, 5, 4);
scene.add(sun, new THREE.AmbientLight("white", 1.4));
scene.background = new THREE.Color("white");

const camera = new THREE.PerspectiveCamera(38, 1, 1, 50);
camera.position.set(9, 6.5, 12);
camera.lookAt(2.2, 0.6, 0.9);

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(600, 600);
document.body.append(renderer.domElement);
renderer.setAnimationLoop(frame);
