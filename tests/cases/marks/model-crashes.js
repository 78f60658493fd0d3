// short on: balanced no-warnings
function arm(s,t){ push(); scale(s,1); translate(40,-30); rotate(0.5*sin(t)); rect(0,-8,80,16); translate(80,0); rotate(0.5*sin(2*t)); rect(0,-6,60,12); translate(60,0); rotate(0.5*sin(3*t)); rect(0,-9,20,18); pop(); }
function setup(){ createCanvas(600,600); }
function robot(t){ translate(300,300); rotate(0.1*sin(t)); rect(-40,-50,80,120); arm(1,t); arm(-1,t); }
function draw(){ background(240); robot(millis()/1000); if (frameCount>=10) nothing.here(); }
