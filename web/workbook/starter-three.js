import * as THREE from "three";

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(640, 480);
document.body.append(renderer.domElement);

const scene = new THREE.Scene();
scene.background = new THREE.Color("#eef1f5");
const sun = new THREE.DirectionalLight("white", 2);
sun.position.set(3, 6, 5);
scene.add(sun, new THREE.AmbientLight("white", 1));

const camera = new THREE.PerspectiveCamera(35, 640 / 480, 0.1, 50);
camera.position.set(3, 4, 9);
camera.lookAt(0.5, 1.7, 0);

// A group at the joint, with a bar that stands on it.
function link(length, colour) {
  const joint = new THREE.Group();
  const paint = new THREE.MeshLambertMaterial({ color: colour });
  const bar = new THREE.Mesh(new THREE.BoxGeometry(0.3, length, 0.3), paint);
  bar.position.y = length / 2;
  const knuckle = new THREE.Mesh(new THREE.SphereGeometry(0.27), paint);
  joint.add(bar, knuckle);
  return joint;
}

const base = new THREE.Mesh(new THREE.CylinderGeometry(0.9, 1, 0.3), new THREE.MeshLambertMaterial({ color: "#8a93a3" }));
scene.add(base);

const upperArm = link(2, "#5b8fd9");
upperArm.position.y = 0.3;
base.add(upperArm);

const forearm = link(1.6, "#e8a33d");
forearm.position.y = 2;
upperArm.add(forearm);

let swivel = 0.3;
let shoulder = 0.3;
let elbow = -1.2;

renderer.setAnimationLoop(() => {
  base.rotation.y = swivel;
  upperArm.rotation.z = shoulder;
  forearm.rotation.z = elbow;
  renderer.render(scene, camera);
});
