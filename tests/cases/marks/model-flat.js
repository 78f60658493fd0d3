// short on: depth
function setup(){ createCanvas(600,600); }
function draw(){ background(240); drawHouse(); 
  for (const [x,y] of [[50,50]]) {}
  push(); translate(frameCount%600,40); drawCloud(); pop();
  push(); translate((frameCount*2)%600,80); drawCloud(); pop();
  push(); translate((frameCount*3)%600,120); drawCloud(); pop();
  push(); translate((frameCount*4)%600,160); drawCloud(); pop();
}
function drawCloud(){ ellipse(0,0,80,30); }
function drawHouse(){ rect(100,250,400,250); drawWall(); }
function drawWall(){ rect(120,270,200,200); drawWindow(); }
function drawWindow(){ rect(140,290,100,100); drawPane(); }
function drawPane(){ rect(150,300,40,40); }
