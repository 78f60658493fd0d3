// @joint drive 100..400 = 300
ctx.save();
ctx.translate(drive, 300);
ctx.fillRect(-60, -20, 120, 30);
ctx.save();
ctx.resetTransform(); // expect: parent-discarded
ctx.translate(40, 45);
ctx.fillRect(-15, -15, 30, 30);
ctx.restore();
ctx.restore();
