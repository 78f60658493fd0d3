// short on: depth instances joints
function setup(){ createCanvas(600,600); }
function draw(){
  background(240); translate(300,300);
  rotate(frameCount*0.01); rotate(frameCount*0.01); rotate(frameCount*0.01); rotate(frameCount*0.01);
  rect(0,0,40,40);
}
