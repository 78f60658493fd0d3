// The mill, with no counter of its own.
function setup(){createCanvas(600,600)} function draw(){background(255); translate(300,300); rect(-10,0,20,200); rotate(frameCount*0.02); rect(0,-5,100,10);}
