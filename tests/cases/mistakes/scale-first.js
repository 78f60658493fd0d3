const canvas = document.getElementById("canvas");
canvas.width = canvas.height = 200;
const ctx = canvas.getContext("2d");
const { mat2d } = glMatrix;
const body = mat2d.create();
mat2d.scale(body, body, [4, 4]);
mat2d.translate(body, body, [100, 100]);
ctx.setTransform(...body);
ctx.fillRect(-5, -5, 10, 10); // expect: nothing-visible
