// A sail that is turned by a counter.
let a=0; function setup(){createCanvas(600,600)} function draw(){a+=0.02; background(255); translate(300,300); rect(-10,0,20,200); rotate(a); rect(0,-5,100,10); }
