import * as THREE from "three";

let theta = 20; // @joint theta -180..180
let phi = 20; // @joint phi -90..90
let psi = -85; // @joint psi -135..135

// Build the tree, once.
const scene = new THREE.Scene();
const base = group("base", scene, 0);
const shoulder = group("shoulder", base, 0.5);
const elbow = group("elbow", shoulder, 2);
limb("drum", base, new THREE.CylinderGeometry(0.9, 0.9, 0.5, 48), "#7cc495");
limb("lowerArm", shoulder, new THREE.BoxGeometry(0.4, 2, 0.5), "#7fb5e6");
limb("upperArm", elbow, new THREE.BoxGeometry(0.3, 1.5, 0.36), "#d692d4");

// In each frame, change three numbers and ask for a picture.
function frame() {
  base.rotation.y = THREE.MathUtils.degToRad(theta);
  shoulder.rotation.z = THREE.MathUtils.degToRad(phi);
  elbow.rotation.z = THREE.MathUtils.degToRad(psi);
  renderer.render(scene, camera);
}

function group(name, parent, height) {
  const node = new THREE.Group();
  node.name = name;
  node.position.y = height;
  parent.add(node);
  return node;
}

// A shape that stands on its parent's origin.
function limb(name, parent, geometry, color) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  mesh.name = name;
  mesh.position.y = geometry.parameters.height / 2;
  parent.add(mesh);
}

const sun = new THREE.DirectionalLight("white", 1.8);
sun.position.set(-1, 4, 5);
scene.add(sun, new THREE.AmbientLight("white", 1.3));
scene.background = new THREE.Color("white");

const camera = new THREE.PerspectiveCamera(35, 1, 1, 50);
camera.position.set(2, 4.5, 8.5);
camera.lookAt(0, 1.7, 0);

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(600, 600);
document.body.append(renderer.domElement);
renderer.setAnimationLoop(frame);
